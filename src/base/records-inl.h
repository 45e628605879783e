// Moves between records of a few values, which lie side by side in memory, and vectors that have one record
// to a lane. Loading each record whole and transposing takes a third of the time of a gather for each value.
#if defined(IMPOSTOR_BASE_RECORDS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef IMPOSTOR_BASE_RECORDS_INL_H
#undef IMPOSTOR_BASE_RECORDS_INL_H
#else
#define IMPOSTOR_BASE_RECORDS_INL_H
#endif

#include "base/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace impostor::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR

template <int Count, class Value>
HWY_INLINE auto gatherRecords(const Value* base, const Ints& starts) {
  std::array<decltype(load(base)), Count> values;
  for (int value = 0; value < Count; ++value) values[value] = load(base + laneOf(starts, 0) + value);
  return values;
}

HWY_INLINE void addToRecords(float* base, const Ints& starts, const std::array<Floats, 4>& values,
                             int /*lanes*/) {
  for (int value = 0; value < 4; ++value) base[laneOf(starts, 0) + value] += laneOf(values[value], 0);
}

#else

// Within each group of four lanes.
template <class Vector>
HWY_INLINE std::array<Vector, 4> transposed(const std::array<Vector, 4>& rows) {
  const hn::DFromV<Vector> tag;
  const Vector evenLow = hn::InterleaveLower(tag, rows[0], rows[2]);
  const Vector evenHigh = hn::InterleaveUpper(tag, rows[0], rows[2]);
  const Vector oddLow = hn::InterleaveLower(tag, rows[1], rows[3]);
  const Vector oddHigh = hn::InterleaveUpper(tag, rows[1], rows[3]);
  return {hn::InterleaveLower(tag, evenLow, oddLow), hn::InterleaveUpper(tag, evenLow, oddLow),
          hn::InterleaveLower(tag, evenHigh, oddHigh), hn::InterleaveUpper(tag, evenHigh, oddHigh)};
}

// The records of `lane` and of every fourth lane after it, each in a group of four lanes.
template <int Count, class Tag>
HWY_INLINE hn::Vec<Tag> loadRecords(Tag tag, const hn::TFromD<Tag>* base, const Ints& starts, int lane) {
  constexpr int kWidth = hn::MaxLanes(Tag());
  const hn::Half<Tag> half;
  if constexpr (kWidth > 4) {
    return hn::Combine(tag, loadRecords<Count>(half, base, starts, lane + kWidth / 2),
                       loadRecords<Count>(half, base, starts, lane));
  } else {
    const auto* const record = base + laneOf(starts, lane);
    const auto firstTwo = hn::ZeroExtendVector(tag, hn::LoadU(half, record));
    if constexpr (Count == 2) return firstTwo;
    return hn::InsertLane(firstTwo, 2, record[2]);
  }
}

// `Count` values from each lane's place in `base`. Nothing beyond them is read.
template <int Count, class Value>
HWY_INLINE auto gatherRecords(const Value* base, const Ints& starts) {
  static_assert(Count == 2 || Count == 3);
  const hn::CappedTag<Value, kLanes> tag;
  return transposed(
      std::array{loadRecords<Count>(tag, base, starts, 0), loadRecords<Count>(tag, base, starts, 1),
                 loadRecords<Count>(tag, base, starts, 2), loadRecords<Count>(tag, base, starts, 3)});
}

// The first `lanes` add in turn, so several may name one record.
HWY_INLINE void addToRecords(float* base, const Ints& starts, const std::array<Floats, 4>& values,
                             int lanes) {
  const hn::Full128<float> four;
  const std::array<Floats, 4> groups = transposed(values);
  std::array<std::array<float, kLanes>, 4> records;
  for (int row = 0; row < 4; ++row) store(groups[row], records[row].data());
  for (int lane = 0; lane < lanes; ++lane) {
    float* const record = base + laneOf(starts, lane);
    hn::StoreU(hn::LoadU(four, record) + hn::LoadU(four, &records[lane & 3][lane & ~3]), four, record);
  }
}

#endif

}  // namespace impostor::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
