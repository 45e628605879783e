// Base64, by the routines that tinygltf has for data URIs but does not declare.
#pragma once

#include "base/bytes.h"

namespace tinygltf {
std::string base64_encode(const unsigned char* bytes, unsigned int length);
std::string base64_decode(const std::string& text);
}  // namespace tinygltf

namespace impostor {

inline std::string toBase64(ByteSpan bytes) {
  return tinygltf::base64_encode(bytes.data(), bytes.size());
}

inline Bytes fromBase64(std::string_view text) {
  return toBytes(tinygltf::base64_decode(std::string(text)));
}

}  // namespace impostor
