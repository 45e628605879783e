// Whatever manifest is accepted must be accepted again once it is written back.
#include "atlas/manifest.h"

#include "base/error.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  impostor::Manifest manifest;
  try {
    manifest = impostor::parseManifest(impostor::asText({data, size}));
  } catch (const impostor::Error&) {
    return 0;
  }
  impostor::parseManifest(impostor::formatManifest(manifest));
  return 0;
}
