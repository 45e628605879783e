#include "runtime/migrate.h"

namespace impostor {

// runtimes/threejs/page/migrate.js does the same for the glue.
Json migratedUniforms(const Field& uniforms) {
  if (uniforms.has("impostorCutoffs")) return uniforms.json();
  // Version 0.1.0 kept these in the spare lanes of other vectors. Its cut-off was a line over the mip levels.
  const double cutoff = uniforms["impostorMaps"].vector<4>().w;
  const double rise = uniforms["impostorPivot"].vector<4>().w * uniforms["impostorTile"].vector<4>().z / 3;
  const glm::dvec4 style = uniforms["impostorStyle"].vector<4>();
  return {{"impostorCutoffs", {cutoff, cutoff + rise, cutoff + 2 * rise, cutoff + 3 * rise}},
          {"impostorLighting", {0, 0, 0, 0}},
          {"impostorUnderside", {0, 0, 0, 0}},
          {"impostorStyle", {style.x, style.y, uniforms["impostorRing"].vector<4>().w, style.w}}};
}

}  // namespace impostor
