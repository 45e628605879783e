// assimp is not hardened, so it runs in a child process. That turns its scene into a GLB file, which is then
// read with every check that any other gets.
#pragma once

#include <functional>
#include <string>

#include "scene/glb_builder.h"

struct aiScene;

namespace impostor {

// The child's work. `word` is the file's kind, and then "+" if its animations are wanted. Gives a GLB file,
// or else a diagnostic's code, cause and remedy as a JSON list.
Bytes convertWithAssimp(const std::string& word, ByteSpan input, const std::function<void()>& seal);

namespace converted {

// In assimp's order. `hasOwnMaterials` is false for formats where it makes one up.
void addMaterials(const aiScene& scene, bool hasOwnMaterials, GlbBuilder& glb);

// With their meshes, skins and animations, in metres and with +Y up.
void addNodes(const aiScene& scene, bool isPosed, GlbBuilder& glb);

}  // namespace converted
}  // namespace impostor
