// The vocabulary of the vector kernels. Highway compiles this header once for each instruction set.
//
// Kernels give the same bits at every width, so they use only correctly rounded operations (no MulAdd, no
// approximate reciprocals) and never sum floats across lanes.
#if defined(IMPOSTOR_BASE_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef IMPOSTOR_BASE_LANES_INL_H
#undef IMPOSTOR_BASE_LANES_INL_H
#else
#define IMPOSTOR_BASE_LANES_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <glm/glm.hpp>

#include "base/bytes.h"

HWY_BEFORE_NAMESPACE();
namespace impostor::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::CappedTag<float, 16> kFloats;
inline constexpr hn::CappedTag<int32_t, 16> kInts;
inline constexpr int kLanes = static_cast<int>(hn::MaxLanes(kFloats));

using Floats = hn::Vec<decltype(kFloats)>;
using Ints = hn::Vec<decltype(kInts)>;
using Mask = hn::Mask<decltype(kFloats)>;
using IntMask = hn::Mask<decltype(kInts)>;

HWY_INLINE Floats all(float value) {
  return hn::Set(kFloats, value);
}
HWY_INLINE Ints all(int32_t value) {
  return hn::Set(kInts, value);
}
HWY_INLINE Ints laneNumbers() {
  return hn::Iota(kInts, 0);
}

HWY_INLINE Floats load(const float* address) {
  return hn::LoadU(kFloats, address);
}
HWY_INLINE Ints load(const int32_t* address) {
  return hn::LoadU(kInts, address);
}
HWY_INLINE void store(Floats value, float* address) {
  hn::StoreU(value, kFloats, address);
}
HWY_INLINE void store(Ints value, int32_t* address) {
  hn::StoreU(value, kInts, address);
}
HWY_INLINE Floats gather(const float* base, Ints index) {
  return hn::GatherIndex(kFloats, base, index);
}
HWY_INLINE Ints gather(const int32_t* base, Ints index) {
  return hn::GatherIndex(kInts, base, index);
}

// Four bytes from any byte offset.
HWY_INLINE Ints gatherBytes(const uint8_t* base, Ints offset) {
#if HWY_TARGET == HWY_SCALAR  // Highway's scalar gather assumes alignment.
  return all(loadAt<int32_t>(base + hn::GetLane(offset)));
#else
  return hn::GatherOffset(kInts, reinterpret_cast<const int32_t*>(base), offset);
#endif
}

// One lane of a vector that is already in memory.
template <class Vector>
HWY_INLINE auto laneOf(const Vector& vector, int lane) {
  return loadAt<hn::TFromV<Vector>>(reinterpret_cast<const uint8_t*>(&vector) + ptrdiff_t{4} * lane);
}

// Each lane of the result is the lane of `vector` that `lanes` names.
template <class Vector>
HWY_INLINE Vector picked(Vector vector, Ints lanes) {
  return hn::TableLookupLanes(vector, hn::IndicesFromVec(hn::DFromV<Vector>(), lanes));
}

HWY_INLINE Floats toFloats(Ints value) {
  return hn::ConvertTo(kFloats, value);
}
// Only for values that fit: Highway's conversion spends four more instructions on those that do not.
HWY_INLINE Ints truncated(Floats value) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
  return Ints{_mm512_cvttps_epi32(value.raw)};
#elif HWY_TARGET == HWY_AVX2
  return Ints{_mm256_cvttps_epi32(value.raw)};
#else
  return hn::ConvertTo(kInts, value);
#endif
}
HWY_INLINE Mask asMask(IntMask mask) {
  return hn::RebindMask(kFloats, mask);
}
HWY_INLINE IntMask asIntMask(Mask mask) {
  return hn::RebindMask(kInts, mask);
}
HWY_INLINE bool any(Mask mask) {
  return !hn::AllFalse(kFloats, mask);
}

// Lane 0 is the lowest bit.
HWY_INLINE uint32_t bitsOf(Mask mask) {
  std::array<uint8_t, 8> bytes{};
  hn::StoreMaskBits(kFloats, mask, bytes.data());
  return kLanes > 8 ? loadAt<uint16_t>(bytes.data()) : bytes[0];
}

// The numbers of the lanes that are set, in order, for picked(). Below AVX-512, Highway's own Compress copies
// its table to the stack on every call.
HWY_INLINE Ints lanesOf(Mask mask) {
  if constexpr (kLanes > 8) return hn::Compress(laneNumbers(), asIntMask(mask));
  alignas(32) static constexpr auto kTable = [] {
    std::array<std::array<int32_t, 8>, 256> table{};
    for (unsigned bits = 0; bits < table.size(); ++bits) {
      for (int lane = 0, count = 0; lane < 8; ++lane) {
        if ((bits >> lane & 1) != 0) table[bits][count++] = lane;
      }
    }
    return table;
  }();
  return load(kTable[bitsOf(mask) & 255].data());
}

// NaN becomes `low` on every instruction set, which makes the result safe as an index.
HWY_INLINE Floats clamped(Floats value, float low, float high) {
  return hn::Min(hn::Max(value, all(low)), all(high));
}

HWY_INLINE Floats mix(Floats from, Floats to, Floats share) {
  return from + (to - from) * share;
}

// Bits [Shift, Shift + Count) of each lane.
template <int Shift, int Count>
HWY_INLINE Floats bitField(Ints packed) {
  return toFloats(hn::And(hn::ShiftRight<Shift>(packed), all((1 << Count) - 1)));
}

struct Floats2 {
  Floats x, y;
};

struct Floats3 {
  Floats x, y, z;
};

HWY_INLINE Floats2 operator+(const Floats2& a, const Floats2& b) {
  return {a.x + b.x, a.y + b.y};
}
HWY_INLINE Floats2 operator-(const Floats2& a, const Floats2& b) {
  return {a.x - b.x, a.y - b.y};
}
HWY_INLINE Floats2 operator*(const Floats2& a, Floats scale) {
  return {a.x * scale, a.y * scale};
}
HWY_INLINE Floats cross(const Floats2& a, const Floats2& b) {
  return a.x * b.y - a.y * b.x;
}

HWY_INLINE Floats3 all(const glm::vec3& value) {
  return {all(value.x), all(value.y), all(value.z)};
}
HWY_INLINE Floats3 operator+(const Floats3& a, const Floats3& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
HWY_INLINE Floats3 operator-(const Floats3& a, const Floats3& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
HWY_INLINE Floats3 operator*(const Floats3& a, const Floats3& b) {
  return {a.x * b.x, a.y * b.y, a.z * b.z};
}
HWY_INLINE Floats3 operator*(const Floats3& a, Floats scale) {
  return {a.x * scale, a.y * scale, a.z * scale};
}
HWY_INLINE Floats dot(const Floats3& a, const Floats3& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

HWY_INLINE Floats3 cross(const Floats3& a, const Floats3& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

HWY_INLINE Floats3 mix(const Floats3& from, const Floats3& to, Floats share) {
  return from + (to - from) * share;
}

HWY_INLINE Floats3 select(Mask mask, const Floats3& yes, const Floats3& no) {
  return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y),
          hn::IfThenElse(mask, yes.z, no.z)};
}

HWY_INLINE Floats3 operator*(const glm::mat3& matrix, const Floats3& vector) {
  return all(matrix[0]) * vector.x + all(matrix[1]) * vector.y + all(matrix[2]) * vector.z;
}

// The unit vector, or `fallback` where there is no direction.
HWY_INLINE Floats3 normalizedOr(const Floats3& vector, const Floats3& fallback) {
  const Floats squared = dot(vector, vector);
  const Mask usable = hn::And(hn::Gt(squared, all(1e-36F)), hn::Lt(squared, all(1e36F)));
  return select(usable, vector * (all(1.0F) / hn::Sqrt(squared)), fallback);
}

}  // namespace impostor::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
