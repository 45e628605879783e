// What the importers share: they hand over parts, and this checks them and applies the options.
#pragma once

#include "import/image_queue.h"
#include "import/import.h"
#include "import/input_files.h"
#include "import/raw_mesh.h"

namespace impostor {

class SceneBuilder {
 public:
  SceneBuilder(const Path& path, const ImportOptions& options, ModelWarnings& warnings, ThreadPool& pool);

  [[nodiscard]] const ImportOptions& options() const { return options_; }
  ModelWarnings& warnings() { return warnings_; }
  ThreadPool& pool() { return pool_; }
  InputFiles& files() { return files_; }
  ImageQueue& images() { return images_; }
  Contents& contents() { return model_.contents; }

  // Makes the space with this world transform the scene's. Call it before adding instances.
  void moveInto(const glm::dmat4& space);

  int addMaterial(Material material);

  // Nothing if no triangle is left.
  std::optional<int> addMesh(RawMesh raw);

  void addInstance(int mesh, const glm::dmat4& meshToWorld);

  // Decodes the images. Throws `nothing-visible` if there are no triangles.
  Model finish();

 private:
  const ImportOptions& options_;
  ModelWarnings& warnings_;
  ThreadPool& pool_;
  InputFiles files_;
  ImageQueue images_;
  Model model_;
  std::vector<glm::dmat4> toOriginal_;  // By mesh; see cleanMesh().
};

// The index that `choice` means among `names`: the one of that name, or else that number.
// `kind` is what is chosen, such as "node". Throws `not-in-model`, listing what there is.
int choose(const std::string& choice, const std::vector<std::string>& names, std::string_view kind);

}  // namespace impostor
