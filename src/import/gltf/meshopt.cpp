#include "import/gltf/meshopt.h"

#include <meshoptimizer.h>

#include "import/model_warnings.h"

namespace impostor::gltf {
namespace {

// The library asserts these instead of checking them.
bool isWellFormed(const MeshoptStream& stream) {
  const size_t stride = stream.stride;
  if (stream.mode != "ATTRIBUTES") {
    const bool unfiltered = stream.filter.empty() || stream.filter == "NONE";
    return unfiltered && (stride == 2 || stride == 4) && (stream.mode == "INDICES" || stream.count % 3 == 0);
  }
  if (stream.filter == "OCTAHEDRAL") return stride == 4 || stride == 8;
  if (stream.filter == "QUATERNION") return stride == 8;
  return stride > 0 && stride <= 256 && stride % 4 == 0;
}

}  // namespace

Bytes decodeMeshopt(const MeshoptStream& stream, const std::string& place) {
  if (!isWellFormed(stream))
    throw badModel(place + " has a meshopt stride or count that its mode and filter do not allow");
  const auto damaged = [&] { return badModel(place + " holds damaged or cut-off meshopt data"); };
  constexpr size_t kBestRatio = 64;  // Two header bits for each sixteen bytes.
  if (stream.count * stream.stride > kBestRatio * stream.bytes.size()) throw damaged();

  Bytes decoded(stream.count * stream.stride);
  auto* decode = meshopt_decodeVertexBuffer;
  if (stream.mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
  if (stream.mode == "INDICES") decode = meshopt_decodeIndexSequence;
  if (decode(decoded.data(), stream.count, stream.stride, stream.bytes.data(), stream.bytes.size()) != 0)
    throw damaged();
  if (stream.filter == "OCTAHEDRAL") meshopt_decodeFilterOct(decoded.data(), stream.count, stream.stride);
  if (stream.filter == "QUATERNION") meshopt_decodeFilterQuat(decoded.data(), stream.count, stream.stride);
  if (stream.filter == "EXPONENTIAL") meshopt_decodeFilterExp(decoded.data(), stream.count, stream.stride);
  return decoded;
}

}  // namespace impostor::gltf
