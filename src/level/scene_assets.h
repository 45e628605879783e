// A scene as a level: its distinct objects, and where each stands.
#pragma once

#include "import/import.h"
#include "level/placement.h"

namespace impostor {

struct SceneAssets {
  struct Asset {
    std::string name;  // Of its objects, without a copy's number. It may be any text, and need not be unique.
    std::shared_ptr<const ObjectChoice> object;
  };

  std::vector<Asset> assets;
  Placements placements;
  std::vector<Contents::LeftOut> leftOut;
  std::vector<HashedFile> files;
};

// Throws `nothing-visible` if there is only ground.
SceneAssets findSceneAssets(const Path& path, const ImportOptions& options, ThreadPool& pool,
                            Warnings& warnings);

}  // namespace impostor
