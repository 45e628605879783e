// The manifest: everything about a bake but its pixels. schemas/manifest.schema.json describes the file.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "atlas/draw_mode.h"
#include "atlas/framing.h"
#include "atlas/maps.h"
#include "atlas/plant.h"
#include "atlas/uniform_finish.h"
#include "base/files.h"

namespace impostor {

inline constexpr std::string_view kManifestFormat = "impostor-atlas";
inline constexpr std::string_view kExportFormat = "impostor-export";
inline constexpr std::string_view kPackFormat = "impostor-pack";
inline constexpr int kManifestVersion = 1;

// Rises whenever the same inputs and settings give other pixels or figures, so that `batch` bakes again.
// tests/pinned.json holds it to that.
inline constexpr int kOutputRevision = 7;

// Hashes are empty in a manifest that has none.
struct NamedFile {
  std::string name;
  std::string hash;
};

struct MapFile {
  std::string name;
  std::string pixelHash;  // Still holds after lossless recompression.
  std::string fileHash;   // Quicker to check.
};

// How --optimize arrived at the framing.
struct Optimization {
  int candidates = 0;
  int samples = 0;
  double tuningPsnr = 0;
};

// Says that colours and normals are not plain averages.
struct TexelFit {
  DrawMode mode = DrawMode::Parallax;
  int screenSize = 0;
  std::vector<double> coverage;  // Each view's mean alpha before fitting.
};

// The mesh's mean luminance over its own area. runtime/brightness.h measures it.
struct Brightness {
  double albedo = 0;                // Unlit.
  glm::dvec3 lit{0};                // Under each of kSunTurns.
  std::optional<glm::dvec3> below;  // The same from below the lowest views.
};

inline constexpr double kLeastAlbedo = 1e-4;  // Anything darker is black.

// What a player sees of a bake's default export, as `check` reports it.
struct Score {
  double psnr = 0;
  double worstPsnr = 0;
  double area = 0;
  double light = 0;
  int screenSize = 0;
  size_t bytes = 0;
  int switchPixels = 0;
  DrawMode mode = DrawMode::Parallax;
};

struct RecordedWarning {
  std::string code;
  std::string message;
  std::string remedy;
};

// For each file of a model, by the hash of its name: the hash of its bytes, or nothing if it was not read.
using FilesAsRead = std::map<std::string, std::string>;

// What an output was made from. jobs/model_store.h tells whether that still holds.
struct Stamp {
  std::string recipe;  // A hash of the settings, and of all else that is not a model.
  std::vector<FilesAsRead> models = {};
};

struct Manifest {
  Framing framing;
  Bounds bounds;
  glm::dmat4 transform{1};  // From the model file's world space to the manifest's.
  PerMap<std::optional<MapFile>> maps;
  double emissiveStrength = 1;  // The emission that the emissive map's white stands for.
  UniformFinish finish;
  Plant plant;
  std::vector<NamedFile> sources;            // The model, then the files that it refers to, from its folder.
  std::vector<NamedFile> unreadSources;      // Those that the bake had no need of. They have no hashes.
  std::string settings = "{}";               // A JSON object: the options that repeat the bake.
  std::optional<Optimization> optimization;  // Written for people; not read back.
  std::optional<TexelFit> fitted;
  std::optional<Brightness> brightness;
  std::optional<Score> measured;
  std::vector<RecordedWarning> warnings;
  Stamp stamp;
  std::optional<Stamp> frameStamp;  // Of a group's optimised framing, which is dear to find again.
};

std::string formatManifest(const Manifest& manifest);

// True if this version and output revision of the program wrote exactly this manifest, of a bake or of an
// export.
bool isUneditedFromThisVersion(std::string_view text);

// Throws `bad-manifest`, naming the field.
Manifest parseManifest(std::string_view text);

}  // namespace impostor
