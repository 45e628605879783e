// Texture wrap modes for the vector kernels.
#if defined(IMPOSTOR_SCENE_WRAP_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef IMPOSTOR_SCENE_WRAP_INL_H
#undef IMPOSTOR_SCENE_WRAP_INL_H
#else
#define IMPOSTOR_SCENE_WRAP_INL_H
#endif

#include "base/lanes-inl.h"
#include "scene/material.h"

HWY_BEFORE_NAMESPACE();
namespace impostor::HWY_NAMESPACE {

// Any coordinate, finite or not, brought into [0, 1].
HWY_INLINE Floats wrapped(Floats coordinate, Wrap wrap) {
  if (wrap == Wrap::Repeat) {
    coordinate = coordinate - hn::Floor(coordinate);
  } else if (wrap == Wrap::Mirror) {
    const Floats period = coordinate - all(2.0F) * hn::Floor(coordinate * all(0.5F));
    coordinate = all(1.0F) - hn::Abs(period - all(1.0F));
  }
  return clamped(coordinate, 0, 1);
}

}  // namespace impostor::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
