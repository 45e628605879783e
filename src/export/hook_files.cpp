#include "embedded/runtime.h"
#include "export/package.h"

namespace impostor {

std::vector<PackedFile> hookFilesOf(Target target) {
  if (target == Target::Godot4) return {{kGodotHooks, toBytes(embedded::hooks_glsl)}};
  if (target == Target::UnityUrp) return {{kUnityHooks, toBytes(embedded::hooks_hlsl)}};
  if (target != Target::Bevy) return {};
  // Each version of Bevy imports only files of its own dialect.
  const Bytes text = toBytes(std::string(embedded::hooks_wgsl) + embedded::bevy_hooks_inputs_txt);
  return {{"impostor_hooks.wgsl", text}, {"impostor_hooks.wesl", text}};
}

}  // namespace impostor
