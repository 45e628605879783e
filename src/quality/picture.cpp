#include "quality/picture.h"

namespace impostor {

Picture pictureOfMesh(const Painter& painter, const Sphere& frame, glm::dvec3 direction, int size,
                      int samples) {
  Picture picture{glm::ivec2(size)};
  const Camera camera = cameraFor(pictureView(frame, direction), frame, picture.size, samples);
  for (const Rect& piece : painter.piecesOf(picture.size, samples)) {
    const Image<Texel>& texels = painter.paint(camera, piece);
    for (int y = 0; y < piece.size.y; ++y)
      std::copy_n(texels.row(y), piece.size.x, &picture[piece.origin + glm::ivec2(0, y)]);
  }
  return picture;
}

}  // namespace impostor
