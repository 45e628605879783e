// Polygons to the scene's meshes: one of triangles for each material.
#pragma once

#include "import/source/polygon_mesh.h"
#include "import/source/source_material.h"

namespace impostor {

class MeshAssembler {
 public:
  MeshAssembler(const PolygonMesh& mesh, MaterialBinder& materials, SceneBuilder& builder)
      : mesh_(mesh), materials_(materials), builder_(builder), lastVertexAt_(mesh.points.size(), -1) {}

  // Adds some of the mesh's faces, which share a material, and returns the scene's meshes. There are several
  // if the material has UDIM tiles.
  std::vector<int> add(std::span<const Face> faces, const SourceMaterial& material, const std::string& name);

 private:
  [[nodiscard]] const UvSet* setFor(const UvPlacement& placement, std::span<const Face> faces) const;
  [[nodiscard]] std::map<int, std::vector<Face>> facesByTile(std::span<const Face> faces,
                                                             const UvPlacement& placement) const;
  RawMesh assemble(std::span<const Face> faces, const BoundMaterial& material);

  const PolygonMesh& mesh_;
  MaterialBinder& materials_;
  SceneBuilder& builder_;
  std::vector<int> lastVertexAt_;  // By point, in the mesh being assembled. All -1 between meshes.
};

}  // namespace impostor
