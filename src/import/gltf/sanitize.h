// One pass over the JSON before tinygltf sees it. tinygltf accepts dangling indices, ignores values of the
// wrong type and rejects some valid spellings, so it is given a checked copy of only what a bake reads.
#pragma once

#include "base/json.h"

namespace impostor::gltf {

// In the copy, every value has its type and range, every index points at something, and every required
// member is there. Throws, naming the place, if that cannot be.
Json sanitize(const Json& document);

}  // namespace impostor::gltf
