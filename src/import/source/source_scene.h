// A scene as FBX, COLLADA, PLY and STL describe it. Their readers give one, and all that follows is shared.
#pragma once

#include <functional>

#include "import/source/deform.h"
#include "import/source/source_material.h"

namespace impostor {

struct MeshUse {
  int mesh = 0;
  std::vector<int> materials =
      {};  // By slot. A face whose slot is missing takes the first, or else is white.
  glm::dmat4 toWorld{1};
  std::function<Skin(size_t pointCount)> skin = {};  // If it has one.
};

struct SourceNode {
  std::string name;
  int depth = 0;
  glm::dmat4 ownToWorld{1};  // From the space that `--node-space own` bakes in, which has the pivot at 0.
  bool isHidden = false;
  bool isLowerLevel = false;
  std::vector<MeshUse> meshes = {};
};

// The world is in metres, with +Y up.
struct SourceScene {
  std::vector<SourceNode> nodes;  // Depth first.
  std::vector<SourceMaterial> materials;
  std::function<PolygonMesh(int mesh)> readMesh;  // Only those that are baked are read.
};

struct SourceAnimation {
  std::string name;
  double seconds = 0;
  double firstKey = 0;
};

// Lists the animations in the builder's contents, and returns the one that the options choose.
std::optional<int> chooseAnimation(const std::vector<SourceAnimation>& animations, SceneBuilder& builder);

// Adds what the options select of it.
void addSourceScene(const SourceScene& scene, SceneBuilder& builder);

}  // namespace impostor
