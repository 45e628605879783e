// Exports and packs of earlier releases, as today's reader takes them.
#pragma once

#include "atlas/manifest_field.h"

namespace impostor {

// A manifest's `runtime.uniforms`, with those that the reader needs in today's places.
Json migratedUniforms(const Field& uniforms);

}  // namespace impostor
