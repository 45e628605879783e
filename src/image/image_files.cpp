#include "image/image_files.h"

#include <spng.h>
#include <turbojpeg.h>
#include <webp/decode.h>

#include <memory>

namespace impostor {

std::optional<ImageType> portableTypeOf(ByteSpan file) {
  constexpr size_t kPngBitDepth = 24;
  const std::string_view text = asText(file);
  if (text.starts_with("\x89PNG") && file.size() > kPngBitDepth && file[kPngBitDepth] <= 8)
    return ImageType::Png;
  if (text.starts_with("\xFF\xD8")) return ImageType::Jpeg;
  if (text.starts_with("RIFF")) return ImageType::Webp;
  return std::nullopt;
}

bool isLossyFile(ByteSpan file) {
  constexpr int kLossyWebp = 1;
  WebPBitstreamFeatures features{};
  const std::optional<ImageType> type = portableTypeOf(file);
  return type == ImageType::Jpeg ||
         (type == ImageType::Webp && WebPGetFeatures(file.data(), file.size(), &features) == VP8_STATUS_OK &&
          features.format == kLossyWebp);
}

Bytes encodeSmallPng(const Image<Rgba8>& image) {
  const bool hasAlpha = !isOpaque(image);
  const std::vector<glm::u8vec3> opaque(hasAlpha ? image.pixels.end() : image.pixels.begin(),
                                        image.pixels.end());
  const ByteSpan pixels = hasAlpha ? asBytes(image.pixels) : asBytes(opaque);
  spng_ihdr header{};
  header.width = image.size.x;
  header.height = image.size.y;
  header.bit_depth = 8;
  header.color_type = hasAlpha ? SPNG_COLOR_TYPE_TRUECOLOR_ALPHA : SPNG_COLOR_TYPE_TRUECOLOR;

  const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> encoder(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
  spng_set_option(encoder.get(), SPNG_ENCODE_TO_BUFFER, 1);
  spng_set_ihdr(encoder.get(), &header);
  int fault =
      spng_encode_image(encoder.get(), pixels.data(), pixels.size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
  size_t length = 0;
  const std::unique_ptr<uint8_t, void (*)(void*)> file(
      static_cast<uint8_t*>(spng_get_png_buffer(encoder.get(), &length, &fault)), std::free);
  if (fault != 0 || !file) throw std::bad_alloc();  // Nothing else can fail.
  return {file.get(), file.get() + length};
}

// The accurate transform is the one that gives the same bytes with and without SIMD.
Bytes encodeJpeg(const Image<Rgba8>& image, bool isColor) {
  constexpr int kQuality = 90;
  const int subsampling = isColor ? TJSAMP_420 : TJSAMP_444;
  const std::unique_ptr<void, int (*)(void*)> handle(tjInitCompress(), tjDestroy);
  Bytes file(tjBufSize(image.size.x, image.size.y, subsampling));
  uint8_t* start = file.data();
  unsigned long length = file.size();
  if (!handle ||
      tjCompress2(handle.get(), &image.pixels[0].r, image.size.x, 0, image.size.y, TJPF_RGBA, &start, &length,
                  subsampling, kQuality, TJFLAG_ACCURATEDCT | TJFLAG_NOREALLOC) != 0)
    throw std::bad_alloc();  // With that much room, nothing else can fail.
  return toBytes(ByteSpan(file).first(length));
}

}  // namespace impostor
