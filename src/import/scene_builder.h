// What the importers share: they hand over parts, and this checks them and applies the options.
#pragma once

#include "import/image_queue.h"
#include "import/import.h"
#include "import/input_files.h"
#include "import/material_hints.h"
#include "import/raw_mesh.h"
#include "import/survey.h"

namespace impostor {

class SceneBuilder {
 public:
  SceneBuilder(const Path& path, const ImportOptions& options, ModelWarnings& warnings, ThreadPool& pool,
               bool surveys = false);

  [[nodiscard]] const ImportOptions& options() const { return options_; }
  ModelWarnings& warnings() { return warnings_; }
  ThreadPool& pool() { return pool_; }
  InputFiles& files() { return files_; }
  ImageQueue& images() { return images_; }
  Contents& contents() { return model_.contents; }
  KeptScene& kept() { return model_.scene.kept; }

  // Follows the node space, for a chosen node with this world transform. Call it before adding instances.
  void placeChosenNode(const glm::dmat4& toWorld);

  // Throws `not-in-model` if a material choice matches none of the file's.
  void declareMaterials(const std::vector<std::string>& names) const;

  // All the choices for the material of this name, as one. A reader leaves out the textures that it replaces.
  [[nodiscard]] MaterialChoice choiceFor(const std::string& name) const;

  // The choices may give it textures that the file does not, so ask material() which slots need coordinates.
  int addMaterial(Material material, MaterialHints hints = {});
  [[nodiscard]] const Material& material(int index) const { return model_.scene.materials[index]; }
  [[nodiscard]] const std::vector<MaterialHints>& hints() const { return hints_; }

  // For a texture that could not be read. Throws `error` again, unless the bake can do without that slot.
  void doWithout(Slot slot, const Error& error, Material& material);

  // `what` changes the material's look, and is not baked.
  void reportUnused(const std::string& material, const std::string& what);

  // Nothing if no triangle is left.
  std::optional<int> addMesh(RawMesh raw);

  // `node` is its place in contents().nodes, or -1.
  void addInstance(int mesh, const glm::dmat4& meshToWorld, int node);

  // For a node with GPU instancing, false if its meshes are to be added once, where the node itself is.
  [[nodiscard]] bool wantsEachCopy() const {
    return !survey_ && !(options_.object && options_.object->ignoresCopies);
  }
  [[nodiscard]] bool surveys() const { return survey_.has_value(); }

  // Only for a survey. The copies' transforms are within the node.
  void listCopies(int node, const glm::dmat4& nodeToWorld, const std::vector<glm::dmat4>& copies);
  Survey finishSurvey();

  // Decodes the images. Throws `nothing-visible` if there are no triangles.
  Model finish();

 private:
  void placeAndBound();
  void applyTextureChoices(const MaterialChoice& choice, Material& material, MaterialHints& hints);

  const ImportOptions& options_;
  ModelWarnings& warnings_;
  ThreadPool& pool_;
  InputFiles files_;
  ImageQueue images_;
  Model model_;
  std::optional<Survey> survey_;
  std::vector<MaterialHints> hints_;
  std::vector<glm::dmat4> toOriginal_;  // By mesh; see cleanMesh().
};

// The index that `choice` means among `names`: the one of that name, or else that number.
// `kind` is what is chosen, such as "node". Throws `not-in-model`, listing what there is.
int choose(const std::string& choice, const std::vector<std::string>& names, std::string_view kind);

}  // namespace impostor
