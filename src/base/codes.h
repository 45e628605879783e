// Every diagnostic's stable name and exit status. docs/diagnostics.md lists them all.
#pragma once

#include <string_view>

namespace impostor {

enum class Exit { Done = 0, Internal = 1, Usage = 2, Input = 3, Output = 4, Renderer = 5, Quality = 6 };

struct Code {
  std::string_view name;
  Exit exit;  // For a warning, the status under --strict.

  [[nodiscard]] bool isNote() const { return exit == Exit::Done; }
};

namespace code {

// Errors
inline constexpr Code kInternal{"internal", Exit::Internal};
inline constexpr Code kUsage{"usage", Exit::Usage};
inline constexpr Code kFileUnreadable{"file-unreadable", Exit::Input};
inline constexpr Code kLfsPointer{"lfs-pointer", Exit::Input};
inline constexpr Code kFileTruncated{"file-truncated", Exit::Input};
inline constexpr Code kUriRefused{"uri-refused", Exit::Input};
inline constexpr Code kOutsideRoot{"outside-root", Exit::Input};
inline constexpr Code kAmbiguousName{"ambiguous-name", Exit::Input};
inline constexpr Code kUnsupportedFormat{"unsupported-format", Exit::Input};
inline constexpr Code kUnsupportedExtension{"unsupported-extension", Exit::Input};
inline constexpr Code kBadJson{"bad-json", Exit::Input};
inline constexpr Code kBadModel{"bad-model", Exit::Input};
inline constexpr Code kDanglingReference{"dangling-reference", Exit::Input};
inline constexpr Code kAccessorOverrun{"accessor-overrun", Exit::Input};
inline constexpr Code kIndexOutOfRange{"index-out-of-range", Exit::Input};
inline constexpr Code kNonFinitePosition{"non-finite-position", Exit::Input};
inline constexpr Code kBadHierarchy{"bad-hierarchy", Exit::Input};
inline constexpr Code kBadPlacement{"bad-placement", Exit::Input};
inline constexpr Code kBadImage{"bad-image", Exit::Input};
inline constexpr Code kNotInModel{"not-in-model", Exit::Usage};
inline constexpr Code kNothingVisible{"nothing-visible", Exit::Input};
inline constexpr Code kOverLimit{"over-limit", Exit::Input};
inline constexpr Code kOutOfMemory{"out-of-memory", Exit::Input};
inline constexpr Code kBadManifest{"bad-manifest", Exit::Input};
inline constexpr Code kOutsideFrame{"outside-frame", Exit::Input};
inline constexpr Code kUnsuitableBake{"unsuitable-bake", Exit::Usage};
inline constexpr Code kOutputIsInput{"output-is-input", Exit::Usage};
inline constexpr Code kStrict{"strict", Exit::Input};
inline constexpr Code kDepfileName{"depfile-name", Exit::Output};
inline constexpr Code kWriteFailed{"write-failed", Exit::Output};
inline constexpr Code kRendererUnavailable{"renderer-unavailable", Exit::Renderer};
inline constexpr Code kAtlasMismatch{"atlas-mismatch", Exit::Input};
inline constexpr Code kGateFailed{"gate-failed", Exit::Quality};
inline constexpr Code kBatchFailed{"batch-failed", Exit::Input};  // Takes the status of the first failed job.

// Warnings
inline constexpr Code kPathRepaired{"path-repaired", Exit::Input};
inline constexpr Code kPrimitiveSkipped{"primitive-skipped", Exit::Input};
inline constexpr Code kNoMaterialLibrary{"no-material-library", Exit::Input};
inline constexpr Code kMissingUvs{"missing-uvs", Exit::Input};
inline constexpr Code kNonFiniteAttribute{"non-finite-attribute", Exit::Input};
inline constexpr Code kMaskWithoutAlpha{"mask-without-alpha", Exit::Input};
inline constexpr Code kOpaqueWithCutOuts{"opaque-with-cut-outs", Exit::Input};
inline constexpr Code kNormalsDisagree{"normals-disagree", Exit::Input};
inline constexpr Code kStrayPart{"stray-part", Exit::Input};
inline constexpr Code kModelDiffers{"model-differs", Exit::Input};
inline constexpr Code kMaterialRepaired{"material-repaired", Exit::Input};
inline constexpr Code kBlendWithoutAlpha{"blend-without-alpha", Exit::Input};
inline constexpr Code kInvisibleMaterial{"invisible-material", Exit::Input};
inline constexpr Code kGreyTint{"grey-tint", Exit::Input};
inline constexpr Code kDataInVertexColors{"data-in-vertex-colors", Exit::Input};
inline constexpr Code kUnlinkedTexture{"unlinked-texture", Exit::Input};
inline constexpr Code kBumpMapIgnored{"bump-map-ignored", Exit::Input};
inline constexpr Code kNodeOnItsSide{"node-on-its-side", Exit::Input};
inline constexpr Code kNotBaked{"not-baked", Exit::Input};
inline constexpr Code kDirectXNormals{"directx-normals", Exit::Input};

// Notes
inline constexpr Code kDoubledFaces{"doubled-faces", Exit::Done};
inline constexpr Code kNodesLeftOut{"nodes-left-out", Exit::Done};
inline constexpr Code kModelsLeftOut{"models-left-out", Exit::Done};
inline constexpr Code kSeveralAssets{"several-assets", Exit::Done};
inline constexpr Code kCutOutsFound{"cut-outs-found", Exit::Done};
inline constexpr Code kColorsInComments{"colors-in-comments", Exit::Done};
inline constexpr Code kColumnsIgnored{"columns-ignored", Exit::Done};
inline constexpr Code kBudgetChosen{"budget-chosen", Exit::Done};
inline constexpr Code kNodeRepeated{"node-repeated", Exit::Done};

}  // namespace code
}  // namespace impostor
