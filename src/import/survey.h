// What stands where in a scene. No image is decoded, and no instance is written out, so it suits a whole
// level.
#pragma once

#include <map>

#include "import/import.h"

namespace impostor {

struct Survey {
  struct Shape {
    Mesh mesh;
    glm::dmat4 toOriginal;  // From the mesh's stored positions to the file's own.
  };

  struct Use {
    int shape;
    int node;            // Into `contents.nodes`.
    glm::dmat4 toWorld;  // From the file's own positions.
  };

  struct Look {
    std::string name;
    std::string hash;      // Of all else that the material has, its images' bytes included.
    std::string keptHash;  // Of what only a near mesh has of it.
  };

  std::vector<Shape> shapes;
  std::vector<Look> looks;  // By material.
  std::vector<Use> uses;
  // For a node with GPU instancing, the motion in the world that takes its uses to each of its copies.
  std::map<int, std::vector<glm::dmat4x3>> copies;
  Contents contents;
  KeptScene kept;  // Its nodes are those of `contents`, or none.
  std::vector<HashedFile> files;
};

Survey surveyModel(const Path& path, const ImportOptions& options, ThreadPool& pool, Warnings& warnings);

// To about a millionth, of its own size and of `size`. That drops the rounding errors of undoing an object's
// place, so that it bakes to the same bytes wherever it stands.
glm::dmat4 roundedTransform(glm::dmat4 transform, double size);

}  // namespace impostor
