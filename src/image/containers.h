// Images and GPU textures as files.
#pragma once

#include "base/names.h"
#include "image/gpu_texture.h"

namespace impostor {

// What a file does to each level on top of the GPU's own format.
enum class Supercompression { None, Zstd };
inline constexpr Names<Supercompression, 2> kSupercompressionNames{{"none", "zstd"}};

// KTX 2.0.
Bytes encodeKtx2(const GpuTexture& texture, Supercompression supercompression);
inline constexpr uint32_t kKtx2SchemeOfZstd = 2;

// KTX 1, as Unity reads it: Astc or R8G8B8A8, and never marked sRGB.
Bytes encodeKtx(const GpuTexture& texture);

// Any format but Astc. Only the Direct3D 10 header can say sRGB, and older readers refuse that header, so it
// is written only where `texture` needs it.
Bytes encodeDds(const GpuTexture& texture);

// Godot 3's StreamTexture, in any format but Astc. It holds one level or a whole chain.
Bytes encodeStex(const GpuTexture& texture);

// A binary resource of Godot 4: an ImageTexture with this script, whose property `ctex` is set to a CTEX
// file. It is the one way to give a packaged game ASTC, since Godot's KTX loader takes that for HDR.
Bytes encodeCtexResource(const GpuTexture& texture, std::string_view script);

// A Godot 4 resource whose metadata `bytes` holds them, from `offset` in the file.
Bytes encodeBytesResource(ByteSpan bytes, size_t& offset);

// A bake's maps are written several times as fast, and a tenth larger.
enum class PngUse : uint8_t { Shipped, Baked };

Bytes encodePng(const Image<Rgba8>& image, PngUse use = PngUse::Shipped);

// 16-bit grey.
Bytes encodePng(const Image<uint16_t>& image, PngUse use = PngUse::Shipped);

// The first `count` levels of a file that was written above. `texture` gives its format and size, and
// receives them. Throws `bad-image`.
void readLevels(ByteSpan file, int count, GpuTexture& texture);

}  // namespace impostor
