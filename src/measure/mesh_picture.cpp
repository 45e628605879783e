#include "measure/measure.h"

namespace impostor {

Picture pictureOfMesh(const ShadedScene& shaded, const Sphere& frame, glm::dvec3 direction, int size,
                      int samples) {
  Picture picture{glm::ivec2(size)};
  const Camera camera = cameraFor(viewAlong(direction, frame.center, glm::dvec2(2 * frame.radius)), frame,
                                  picture.size, samples);
  for (const Rect& piece : shaded.piecesOf(picture.size, samples)) {
    const Image<Texel>& texels = shaded.shadePiece(camera, piece);
    for (int y = 0; y < piece.size.y; ++y)
      std::copy_n(texels.row(y), piece.size.x, &picture[piece.origin + glm::ivec2(0, y)]);
  }
  return picture;
}

}  // namespace impostor
