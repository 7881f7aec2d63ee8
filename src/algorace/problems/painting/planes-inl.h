// Stores marks as bit planes, one for each binary digit, with a word of 64 segments in each SIMD
// lane. lookahead.cc and abreast.cc share it. Highway includes this file once per SIMD target.
//
//   Slice(marks, /*first=*/0, block, word);  // And so on, until the block is full.
//   const Words unpainted = Carry(/*bucket=*/0, /*blank=*/true, block, runs);
#if defined(ALGORACE_PAINTING_PLANES_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef ALGORACE_PAINTING_PLANES_INL_H_
#undef ALGORACE_PAINTING_PLANES_INL_H_
#else
#define ALGORACE_PAINTING_PLANES_INL_H_
#endif

#include <array>

#include "algorace/problems/painting/painting.h"
#include "hwy/highway.h"

#if HWY_TARGET != HWY_SCALAR
HWY_BEFORE_NAMESPACE();
namespace algorace::painting::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<uint64_t, 8> d;
constexpr hn::Repartition<int64_t, decltype(d)> signed_words;
constexpr hn::Repartition<int8_t, decltype(d)> signed_bytes;
constexpr hn::Repartition<uint8_t, decltype(d)> bytes;
using Words = hn::Vec<decltype(d)>;

// A Block is a stretch of street, with one bit per segment. Carry adds up population counts in
// bytes, which gain up to 8 per vector, so a block may have at most 31 vectors.
constexpr size_t kBlockVectors = 30;
struct Block {
  using Plane = std::array<uint64_t, kBlockVectors * hn::MaxLanes(d)>;

  alignas(64) std::array<Plane, 4> bits;  // The marks' ones, twos, fours and eights.
  Plane unpainted;
  size_t words;  // How many words of each plane are in use.
};

// Returns which lanes have that bit set. Without mask registers, only the sign bit is cheap to
// test, so the bit is shifted there.
template <class D>
HWY_INLINE hn::Mask<D> Test(D lanes, Words words, size_t bit) {
  using Lane = hn::TFromD<D>;
  if (HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3) {
    return hn::TestBit(hn::BitCast(lanes, words), hn::Set(lanes, static_cast<Lane>(1ULL << bit)));
  }
  const Words raised = hn::ShiftLeftSame(words, static_cast<int>(8 * sizeof(Lane) - 1 - bit));
  return hn::Lt(hn::BitCast(lanes, raised), hn::Zero(lanes));
}

// Splits a vector of marks into their four bits, and stores those in one word of each plane, from
// the bit `first` on.
HWY_INLINE void Slice(hn::Vec<decltype(bytes)> marks, size_t first, Block& block, size_t word) {
  for (size_t bit = 0; bit < 4; ++bit) {
    auto* const plane = reinterpret_cast<uint8_t*>(&block.bits[bit][word]);
    hn::StoreMaskBits(signed_bytes, Test(signed_bytes, hn::BitCast(d, marks), bit),
                      plane + first / 8);
  }
}

// The segments marked 2 * pair or 2 * pair + 1.
HWY_INLINE Words Pair(size_t pair, const Block& block, size_t word) {
  const Words two = hn::Load(d, &block.bits[1][word]);
  const Words four = hn::Load(d, &block.bits[2][word]);
  const Words eight = hn::Load(d, &block.bits[3][word]);
  // The subtraction stands for a Not. From a Not of an Or, g++ 12 generates code that is undefined
  // on SVE2.
  if (pair == 0) return hn::Sub(hn::Set(d, ~uint64_t{0}), hn::Or3(two, four, eight));
  if (pair == 1) return hn::AndNot(four, two);
  if (pair == 2) return hn::AndNot(two, four);
  return pair == 3 ? hn::And(two, four) : eight;
}

// Carries one bucket through the block, and returns how many segments it left unpainted in each
// lane. In a `blank` block all are unpainted. `runs` gets each vector's starts and stops in turn,
// and returns the segments that are in a run.
template <class Runs>
HWY_INLINE Words Carry(size_t bucket, bool blank, Block& block, const Runs& runs) {
  auto left = hn::Zero(bytes);
  HWY_UNROLL(1)
  for (size_t word = 0; word < block.words; word += hn::Lanes(d)) {
    const Words odd = hn::Load(d, &block.bits[0][word]);
    Words unpainted = blank ? hn::Not(hn::Zero(d)) : hn::Load(d, &block.unpainted[word]);
    const Words start = hn::And(hn::And(Pair(bucket, block, word), odd), unpainted);
    const Words stop = hn::AndNot(odd, Pair((bucket + 1) % kBuckets, block, word));
    unpainted = hn::AndNot(runs(start, stop), unpainted);
    hn::Store(unpainted, d, &block.unpainted[word]);
    left = hn::Add(left, hn::PopulationCount(hn::BitCast(bytes, unpainted)));
  }
  return hn::SumsOf8(left);
}

}  // namespace algorace::painting::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
