#include "import/scene_builder.h"

#include <fmt/format.h>
#include <glm/gtc/matrix_transform.hpp>

#include "base/glob.h"
#include "base/limits.h"
#include "base/text.h"
#include "image/color.h"
#include "import/selection.h"
#include "scene/extent.h"

namespace impostor {
namespace {

bool isFinite(const glm::dmat4& transform) {
  for (int column = 0; column < 4; ++column) {
    if (!glm::all(glm::lessThan(glm::abs(transform[column]), glm::dvec4(1e30)))) return false;
  }
  return true;
}

// An impostor's shader needs the inverse of its transform.
bool isInvertible(const glm::dmat3& axes) {
  return std::abs(glm::determinant(axes)) > 1e-12 * largestEntry(axes) * largestEntry(cofactors(axes));
}

// `hashOfImage` takes -1 too.
std::string hashOfLook(const Material& material, const MaterialHints& hints,
                       const std::function<std::string(int)>& hashOfImage) {
  const auto number = [](auto value) { return static_cast<float>(value); };
  const auto given = [&](const auto& value) { return value ? number(*value) : -1; };
  Bytes all;
  append<glm::vec4>(
      all,
      {material.baseColor, {material.emission, material.normalScale}, {hints.specular, hints.transmission}});
  append<float>(all,
                {material.occlusionStrength, material.roughness, material.metalness, material.alphaCutoff,
                 number(material.alphaMode), given(material.translucency), given(hints.modeOfCutOuts),
                 given(hints.opacityWithoutImage), given(hints.chosenOpacity), given(hints.isGreenDown)});
  append<bool>(all,
               {material.isGlossiness, material.doubleSided, material.isUnlit, hints.sidesFollowAlpha,
                hints.assumesBothSides, hints.isAlphaChosen, hints.isTintChosen, hints.normalMayBeHeights});
  for (const Texture& texture : material.textures.items) {
    append(all, asBytes(hashOfImage(texture.image)));
    append<float>(
        all, {number(texture.sampler.wrapU), number(texture.sampler.wrapV), number(texture.sampler.nearest)});
  }
  for (const int image : {hints.opacityImage, hints.specularImage, hints.transmissionImage})
    append(all, asBytes(hashOfImage(image) + " "));
  return contentHash(all);
}

std::string hashOfKeptLook(const KeptMaterial& kept, const std::function<std::string(int)>& hashOfImage) {
  Bytes all = toBytes(textOfKept(kept.extras) + " " + textOfKept(kept.extensions));
  for (const auto& [place, texture, source, isColor] : kept.textures) {
    append(all, asBytes(place + hashOfImage(texture.image)));
    append<int>(all, {source.set, static_cast<int>(texture.sampler.wrapU),
                      static_cast<int>(texture.sampler.wrapV), texture.sampler.nearest ? 1 : 0});
    append<glm::dmat3x2>(all, {source.transform()});
  }
  return contentHash(all);
}

// NaN becomes 0.
void bringIntoRange(Material& material) {
  const auto limit = [](float& number, float most) { number = number > 0 ? std::min(number, most) : 0; };
  for (int channel = 0; channel < 4; ++channel) limit(material.baseColor[channel], 1);
  for (int channel = 0; channel < 3; ++channel) limit(material.emission[channel], 1e30F);
  for (float* share : {&material.occlusionStrength, &material.roughness, &material.metalness})
    limit(*share, 1);
}

std::string listOf(const std::vector<std::string>& names) {
  constexpr size_t kMostShown = 12;
  std::vector<std::string> shown;
  for (size_t index = 0; index < std::min(names.size(), kMostShown); ++index) {
    shown.push_back(names[index].empty() ? std::to_string(index) : inQuotes(names[index]));
  }
  return fmt::format("{}{}", fmt::join(shown, ", "),
                     names.size() > kMostShown ? " and more; see `impostor inspect`" : "");
}

}  // namespace

SceneBuilder::SceneBuilder(const Path& path, const ImportOptions& options, ModelWarnings& warnings,
                           ThreadPool& pool, bool surveys)
    : options_(options), warnings_(warnings), pool_(pool), files_(path, options, warnings) {
  if (surveys) survey_.emplace();
  if (options.zUp) model_.transform = glm::dmat3({1, 0, 0}, {0, 0, -1}, {0, 1, 0});
  model_.transform = glm::scale(model_.transform, glm::dvec3(options.scale));
}

void SceneBuilder::placeChosenNode(const glm::dmat4& toWorld) {
  if (options_.nodeSpace == NodeSpace::Upright)
    model_.transform = glm::translate(model_.transform, -glm::dvec3(toWorld[3]));
  if (options_.nodeSpace != NodeSpace::Own) return;
  model_.transform *= glm::inverse(toWorld);
  if (!isFinite(model_.transform)) {
    throw Error(code::kNothingVisible, "the chosen node is scaled to nothing",
                "give it a scale, or use --node-space scene");
  }
  const auto keepsUp = [](const glm::dmat4& transform) {
    return transform[1].y > 0.7 * glm::length(glm::dvec3(transform[1]));
  };
  if (!keepsUp(toWorld) && !keepsUp(model_.transform)) {
    warnings_.add(code::kNodeOnItsSide,
                  "the scene stands the chosen node up, so in its own space it lies on its side",
                  "use --node-space upright");
  }
}

void SceneBuilder::declareMaterials(const std::vector<std::string>& names) const {
  for (const MaterialChoice& choice : options_.materials) checkGlobMatches(choice.glob, names, "material");
}

MaterialChoice SceneBuilder::choiceFor(const std::string& name) const {
  MaterialChoice all;
  for (const MaterialChoice& choice : options_.materials) {
    if (!matchesGlob(choice.glob, name)) continue;
    const auto take = [&](auto... keys) { ((all.*keys = choice.*keys ? choice.*keys : all.*keys), ...); };
    using Keys = MaterialChoice;
    take(&Keys::alpha, &Keys::cutoff, &Keys::doubleSided, &Keys::tint, &Keys::translucency, &Keys::baseColor,
         &Keys::opacityImage, &Keys::normal, &Keys::opacity, &Keys::isGreenDown);
  }
  return all;
}

void SceneBuilder::applyTextureChoices(const MaterialChoice& choice, Material& material,
                                       MaterialHints& hints) {
  const auto imageOf = [&](const std::string& spelled) {
    const Path path = files_.locateChosen(spelled);
    return images_.add(files_.read(path), inQuotes(textOf(path)));
  };
  if (choice.normal && options_.textures[Slot::Normal]) {
    material.textures[Slot::Normal].image = imageOf(*choice.normal);
    hints.normalMayBeHeights = false;
    hints.normalName = *choice.normal;
    hints.isGreenDown.reset();
  }
  if (choice.isGreenDown) hints.isGreenDown = choice.isGreenDown;
  if (!options_.textures[Slot::BaseColor]) return;
  Texture& color = material.textures[Slot::BaseColor];
  if (choice.baseColor) color.image = imageOf(*choice.baseColor);
  if (choice.opacityImage) hints.opacityImage = imageOf(*choice.opacityImage);
  if (hints.opacityImage >= 0 && hints.opacityImage != color.image)
    color.image = images_.addWithAlphaFrom(color.image, hints.opacityImage);
  if (hints.transmissionImage >= 0 && !color) color.image = images_.addWhiteLike(hints.transmissionImage);
}

void SceneBuilder::doWithout(Slot slot, const Error& error, Material& material) {
  if (options_.needsFinishTextures || slot == Slot::BaseColor || slot == Slot::Normal) throw error;
  if (slot == Slot::Roughness) material.roughness = material.isGlossiness ? 0 : 1;
  if (slot == Slot::Metalness) material.metalness = 0;
  if (slot == Slot::Emissive) material.emission = glm::vec3(0);
  warnings_.add(code::kNotBaked,
                fmt::format("material {} goes without its {} texture: {}", inQuotes(material.name),
                            kSlotNames(slot), error.diagnostic.cause),
                error.diagnostic.remedy);
}

void SceneBuilder::reportUnused(const std::string& material, const std::string& what) {
  warnings_.add(code::kNotBaked, fmt::format("material {} is baked without {}", inQuotes(material), what),
                "if that matters, paint it into the colour texture and " +
                    useMaterialFlag(material, "base-color=FILE"));
}

int SceneBuilder::addMaterial(Material material, MaterialHints hints) {
  const MaterialChoice choice = choiceFor(material.name);
  applyTextureChoices(choice, material, hints);
  if (choice.tint) {
    for (int channel = 0; channel < 3; ++channel)
      material.baseColor[channel] = SrgbTables::get().decode((*choice.tint)[channel]);
  }
  if (choice.opacityImage) material.baseColor.a = 1;
  if (choice.opacityImage && material.alphaMode == AlphaMode::Opaque)
    material.alphaMode = hints.modeOfCutOuts.value_or(AlphaMode::Mask);
  const bool isSheet =
      choice.alpha.value_or(choice.cutoff ? AlphaMode::Mask : material.alphaMode) != AlphaMode::Opaque ||
      choice.opacity.value_or(1) < 1;
  if (hints.sidesFollowAlpha) material.doubleSided = isSheet;
  if (const std::optional<float> cutoff = choice.cutoff ? choice.cutoff : options_.alphaCutoff) {
    material.alphaMode = AlphaMode::Mask;
    material.alphaCutoff = *cutoff;
  }
  material.alphaMode = choice.alpha.value_or(material.alphaMode);
  material.doubleSided = choice.doubleSided.value_or(material.doubleSided || options_.doubleSided);
  if (choice.translucency) {
    material.translucency = choice.translucency;
    material.textures[Slot::Translucency] = {};
  }
  hints.sidesFollowAlpha &= !choice.doubleSided;
  hints.assumesBothSides &= !choice.doubleSided && !options_.doubleSided;
  hints.isAlphaChosen = choice.alpha || choice.cutoff || choice.opacityImage || options_.alphaCutoff;
  hints.chosenOpacity = choice.opacity;
  if (choice.overrulesGlass()) hints.transmission = 0;
  hints.isTintChosen = choice.tint.has_value();

  bringIntoRange(material);
  material.flipsBackNormals = !options_.keepBackNormals;
  model_.scene.materials.push_back(std::move(material));
  hints_.push_back(std::move(hints));
  return static_cast<int>(hints_.size()) - 1;
}

std::optional<int> SceneBuilder::addMesh(RawMesh raw) {
  if (options_.vertexColors == VertexColorUse::Ignore) {
    if (options_.keepsAll) setColorsAside(raw.mesh);
    raw.mesh.colors.clear();
  }
  const glm::dmat4 toOriginal = cleanMesh(raw, warnings_, pool_);
  Mesh& mesh = raw.mesh;
  if (mesh.triangles.empty()) return std::nullopt;
  for (const Slot slot : kAllSlots) {
    if (!model_.scene.materialOf(mesh).textures[slot] || !mesh.uvs[slot].empty()) continue;
    mesh.uvs[slot].resize(mesh.positions.size());
    warnings_.add(code::kMissingUvs,
                  mesh.name + " lacks the texture coordinates that its material reads, so it shows one texel",
                  "export it with its UVs");
  }
  toOriginal_.push_back(toOriginal);
  model_.scene.meshes.push_back(std::move(mesh));
  return static_cast<int>(toOriginal_.size()) - 1;
}

void SceneBuilder::addInstance(int mesh, const glm::dmat4& meshToWorld, int node) {
  Scene& scene = model_.scene;
  glm::dmat4 toScene = model_.transform * meshToWorld;
  if (options_.object) toScene = roundedTransform(options_.object->toAsset * toScene, options_.object->size);
  const glm::dmat4 transform = toScene * toOriginal_[mesh];
  if (!isFinite(transform)) {
    throw Error(code::kNonFinitePosition, scene.meshes[mesh].name + " has a non-finite transform",
                "export the model again");
  }
  if (largestEntry(cofactors(transform)) < 1e-60)
    return;  // Scaled to a line or a point, as a way to hide it.
  if (survey_) {
    if (isInvertible(toScene)) return survey_->uses.push_back({mesh, node, toScene});
    return warnings_.add(code::kNodesLeftOut,
                         scene.meshes[mesh].name + " is left out where a scale of 0 flattens it",
                         "apply that scale to the mesh, or make it small but not 0");
  }
  const size_t triangles = scene.meshes[mesh].triangles.size();
  limit::kInstances.check(scene.instances.size() + 1);
  limit::kTriangles.check(scene.triangleCount + triangles);
  scene.instances.push_back({mesh, transform, scene.triangleCount});
  model_.nodeOfInstance.push_back(node);
  scene.triangleCount += static_cast<int>(triangles);
}

void SceneBuilder::listCopies(int node, const glm::dmat4& nodeToWorld,
                              const std::vector<glm::dmat4>& copies) {
  const glm::dmat4 toScene = model_.transform * nodeToWorld;
  const glm::dmat4 toNode = glm::inverse(toScene);
  std::vector<glm::dmat4x3> motions;
  motions.reserve(copies.size());
  for (const glm::dmat4& copy : copies) {
    if (!isFinite(copy))
      throw Error(code::kNonFinitePosition, "a GPU instance has a non-finite transform",
                  "export the model again");
    if (isInvertible(copy)) motions.emplace_back(toScene * copy * toNode);
  }
  if (survey_) survey_->copies[node] = std::move(motions);
}

Survey SceneBuilder::finishSurvey() {
  Survey survey = std::move(survey_).value_or(Survey());
  for (Mesh& mesh : model_.scene.meshes)
    survey.shapes.push_back({std::move(mesh), toOriginal_[survey.shapes.size()]});
  std::map<int, std::string> hashes;
  const auto hashOfImage = [&](int image) {
    return hashes.contains(image) ? hashes[image] : hashes[image] = images_.hashOf(image);
  };
  for (const Material& material : model_.scene.materials)
    survey.looks.push_back({material.name, hashOfLook(material, hints_[survey.looks.size()], hashOfImage),
                            hashOfKeptLook(material.kept, hashOfImage)});
  survey.contents = std::move(model_.contents);
  survey.kept = std::move(model_.scene.kept);
  survey.files = files_.list();
  return survey;
}

void SceneBuilder::placeAndBound() {
  Scene& scene = model_.scene;
  if (scene.instances.empty())
    throw Error(code::kNothingVisible, "there are no triangles to bake",
                "export a mesh, or choose another --scene or --node");
  // Several nodes have no one origin, so they are moved by their foot.
  if (options_.nodeSpace == NodeSpace::Upright && !options_.node) {
    const glm::dmat4 move = glm::translate(glm::dmat4(1), -footOf(scene, boundsOf(scene, pool_)));
    model_.transform = move * model_.transform;
    for (Instance& instance : scene.instances) instance.transform = move * instance.transform;
  }
  model_.bounds = boundsOf(scene, pool_);
  if (model_.bounds.sphere.radius <= 1e-11 * glm::length(model_.bounds.sphere.center))
    throw Error(code::kNothingVisible, "the model is too small for its distance from the origin",
                "move it to the origin");
}

Model SceneBuilder::finish() {
  try {
    placeAndBound();
  } catch (const Error&) {
    if (!options_.mayShowNothing) throw;
    model_.scene.instances.clear();
    model_.scene.triangleCount = 0;
  }
  model_.scene.images = images_.decodeAll(files_.sharedCache(), pool_);
  if (options_.keepsAll) model_.scene.kept.images = images_.keepFiles();
  repairNormalMaps(model_.scene, hints_, warnings_);
  repairMaterials(model_.scene, hints_, warnings_);
  if (options_.vertexColors == VertexColorUse::Auto)
    repairVertexColors(model_.scene, hints_, options_.keepsAll, warnings_);
  convertSeeThrough(model_.scene, hints_);
  model_.files = files_.list();
  model_.ownFiles = files_.mentioned();
  for (const HashedFile& file : model_.files) model_.ownFiles.push_back(file.path);
  return std::move(model_);
}

int choose(const std::string& choice, const std::vector<std::string>& names, std::string_view kind) {
  std::vector<int> matches;
  for (int index = 0; index < std::ssize(names); ++index) {
    if (names[index] == choice) matches.push_back(index);
  }
  if (matches.size() == 1) return matches[0];
  if (matches.size() > 1) {
    throw Error(code::kNotInModel,
                fmt::format("{} {} is ambiguous: {} have that name", kind, inQuotes(choice), matches.size()),
                fmt::format("give an index, such as {} or {}", matches[0], matches[1]));
  }
  if (const auto index = parseNumber<int>(choice); index && *index >= 0 && *index < std::ssize(names))
    return *index;
  throw Error(code::kNotInModel, fmt::format("{} {} is not in the model", kind, inQuotes(choice)),
              names.empty() ? "it has none, so leave the option out" : "choose from " + listOf(names));
}

}  // namespace impostor
