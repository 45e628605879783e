// A model file to a checked scene.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "atlas/framing.h"
#include "base/error.h"
#include "base/files.h"
#include "base/thread_pool.h"
#include "scene/scene.h"

namespace impostor {

struct ImportOptions {
  // Each of these four is a name, or else an index.
  std::optional<std::string> scene;
  std::optional<std::string> node;
  std::optional<std::string> variant;
  std::optional<std::string> animation;
  double time = 0;  // Seconds into the animation.
  bool nodeInOwnSpace = false;
  bool zUp = false;

  std::optional<float> alphaCutoff;  // Makes every material MASK.
  bool doubleSided = false;
  bool keepBackNormals = false;

  std::optional<Path> root;              // Nothing outside this folder is read.
  PerSlot<bool> textures{{true, true}};  // The others are neither read nor decoded.
};

// What a file offers to choose from.
struct Contents {
  struct Node {
    int index;
    std::string name;
    int depth;
    uint64_t triangles;  // Its own and its descendants', degenerate ones included.
  };

  std::vector<Node> nodes;  // Those selected, parents before their children.
  std::vector<std::string> scenes;
  std::vector<std::string> variants;
  std::vector<std::string> animations;
};

struct Model {
  Scene scene;
  Bounds bounds;
  glm::dmat4 transform{1};  // From the file's world space to the scene's, as the options asked.
  Contents contents;
  std::vector<HashedFile> files;  // Every file read, the model first.
  std::vector<Path> ownFiles;     // Those, and the ones that it refers to but that were not needed.
};

// The model and every file that it refers to, found without importing it. Of a broken model, as many as can
// be told.
std::vector<Path> filesOfModel(const Path& path, const std::optional<Path>& root);

// Errors and warnings name their file.
Model importModel(const Path& path, const ImportOptions& options, ThreadPool& pool, Warnings& warnings);

}  // namespace impostor
