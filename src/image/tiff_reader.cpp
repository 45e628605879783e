#include <tiffio.h>

#include "base/late_library.h"
#include "image/studio_formats.h"

namespace impostor {
namespace {

const LateLibrary& libtiff() {
  static const LateLibrary library = [] {
    const LateLibrary opened("libtiff.so.6", "libtiff6");
    IMPOSTOR_LATE(opened, TIFFSetErrorHandler)(nullptr);
    IMPOSTOR_LATE(opened, TIFFSetWarningHandler)(nullptr);
    return opened;
  }();
  return library;
}

tmsize_t readTiffBytes(thandle_t handle, void* target, tmsize_t wanted) {
  auto& [file, place] = *static_cast<TiffReader::Cursor*>(handle);
  const size_t count = place < file.size() ? asText(file).copy(static_cast<char*>(target), wanted, place) : 0;
  place += count;
  return static_cast<tmsize_t>(count);
}

toff_t seekInTiff(thandle_t handle, toff_t offset, int from) {
  auto& [file, place] = *static_cast<TiffReader::Cursor*>(handle);
  return place = offset + (from == SEEK_CUR ? place : from == SEEK_END ? file.size() : 0);
}

}  // namespace

TiffReader::TiffReader(ByteSpan file) : cursor_(std::make_unique<Cursor>(Cursor{file})) {
  TIFF* opened = IMPOSTOR_LATE(libtiff(), TIFFClientOpen)(
      "texture", "rm", cursor_.get(), readTiffBytes, [](thandle_t, void*, tmsize_t) { return tmsize_t{0}; },
      seekInTiff, [](thandle_t) { return 0; },
      [](thandle_t handle) { return toff_t{static_cast<Cursor*>(handle)->file.size()}; }, nullptr, nullptr);
  if (opened == nullptr) throw undecodable("TIFF", "it is damaged or cut off");
  tiff_.reset(opened, IMPOSTOR_LATE(libtiff(), TIFFClose));
}

glm::ivec2 TiffReader::size() const {
  glm::uvec2 size(0);
  IMPOSTOR_LATE(libtiff(), TIFFGetField)(tiff_.get(), TIFFTAG_IMAGEWIDTH, &size.x);
  IMPOSTOR_LATE(libtiff(), TIFFGetField)(tiff_.get(), TIFFTAG_IMAGELENGTH, &size.y);
  return size;
}

void TiffReader::decode(Image<Rgba8>& image) const {
  uint16_t count = 0;
  const uint16_t* extras = nullptr;
  IMPOSTOR_LATE(libtiff(), TIFFGetField)(tiff_.get(), TIFFTAG_EXTRASAMPLES, &count, &extras);
  const bool isPremultiplied = count > 0 && extras[0] == EXTRASAMPLE_ASSOCALPHA;
  // libtiff premultiplies what is not so already, which would lose colour.
  const std::vector<uint16_t> asIfPremultiplied(count, EXTRASAMPLE_ASSOCALPHA);
  if (count > 0) IMPOSTOR_LATE(libtiff(), TIFFSetField)
  (tiff_.get(), TIFFTAG_EXTRASAMPLES, count, asIfPremultiplied.data());
  if (IMPOSTOR_LATE(libtiff(), TIFFReadRGBAImageOriented)(tiff_.get(), image.size.x, image.size.y,
                                                          reinterpret_cast<uint32_t*>(image.pixels.data()),
                                                          ORIENTATION_TOPLEFT, 1) == 0)
    throw undecodable("TIFF", "it is damaged or cut off, or its samples are not whole numbers");
  for (Rgba8& texel : image.pixels) {
    if (isPremultiplied && texel.a > 0)
      texel = {glm::min((glm::ivec3(texel) * 255 + texel.a / 2) / int{texel.a}, 255), texel.a};
  }
}

}  // namespace impostor
