// Stores marks as bit planes, one for each binary digit, with a word of 64 segments in each SIMD
// lane. lookahead.cc, stripes.cc and abreast.cc share it. Highway includes this file once per SIMD
// target.
//
//   Transpose(marks, first, stride, block, word);  // And so on, until the block is full.
//   const Words unpainted = Carry(/*bucket=*/0, /*blank=*/true, block, runs);
#if defined(ALGORACE_PAINTING_PLANES_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef ALGORACE_PAINTING_PLANES_INL_H_
#undef ALGORACE_PAINTING_PLANES_INL_H_
#else
#define ALGORACE_PAINTING_PLANES_INL_H_
#endif

#include <algorithm>
#include <array>

#include "algorace/base/bits-inl.h"
#include "algorace/problems/painting/painting.h"
#include "hwy/highway.h"

#if HWY_TARGET != HWY_SCALAR
HWY_BEFORE_NAMESPACE();
namespace algorace::painting::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using algorace::HWY_NAMESPACE::kHasMaskRegisters;

constexpr hn::CappedTag<uint64_t, kHasMaskRegisters ? 8 : 4> d;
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
  if (kHasMaskRegisters) {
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

// Exchanges the bits of `upper` under the mask with those of `lower` that lie kShift higher.
template <int kShift>
HWY_INLINE void SwapBits(Words& lower, Words& upper, uint64_t mask) {
  const Words differ = hn::And(hn::Xor(hn::ShiftRight<kShift>(lower), upper), hn::Set(d, mask));
  lower = hn::Xor(lower, hn::ShiftLeft<kShift>(differ));
  upper = hn::Xor(upper, differ);
}

// A perfect shuffle of two vectors' lanes of this type, within each block of 16 bytes.
template <class Lane>
HWY_INLINE void Riffle(Words& lower, Words& upper) {
  const hn::Repartition<Lane, decltype(d)> lanes;
  const auto one = hn::BitCast(lanes, lower);
  const auto other = hn::BitCast(lanes, upper);
  lower = hn::BitCast(d, hn::InterleaveLower(lanes, one, other));
  upper = hn::BitCast(d, hn::InterleaveUpper(lanes, one, other));
}

// Fills one vector of each plane. `marks_of(lane)` points to the 64 marks of that lane. The bits
// never leave the vector registers: shuffles bring marks 8i to 8i + 7 of a lane into its byte i of
// four vectors, two to a byte, and two rounds of swaps then sort their bits into the planes.
template <class MarksOf>
HWY_INLINE void ShuffleIntoPlanes(const MarksOf& marks_of, Block& block, size_t word) {
  // Marks 8i + j and 8i + j + 4 come to share a byte. Loads that are four bytes apart line them up,
  // for the first 32 marks in the even groups of four bytes, and for the last 32 in the odd ones.
  const auto packed = [&](const uint8_t* marks) HWY_ATTR {
    const hn::Repartition<uint32_t, decltype(d)> groups;
    const auto at = [&](size_t first)
                        HWY_ATTR { return hn::BitCast(groups, hn::LoadU(bytes, marks + first)); };
    const auto both =
        hn::Or(hn::OddEven(at(28), at(0)), hn::ShiftLeft<4>(hn::OddEven(at(32), at(4))));
    alignas(16) static constexpr std::array<uint8_t, 16> kByJ = {0, 8,  4, 12, 1, 9,  5, 13,
                                                                 2, 10, 6, 14, 3, 11, 7, 15};
    return hn::BitCast(
        d, hn::TableLookupBytes(hn::BitCast(bytes, both), hn::LoadDup128(bytes, kByJ.data())));
  };
  // Gathers the even or the odd lanes, with j = 0 and 1 in `low`, and j = 2 and 3 in `high`.
  const auto gather = [&](size_t parity, Words& low, Words& high) HWY_ATTR {
    low = packed(marks_of(parity));
    high = packed(hn::Lanes(d) == 2 ? marks_of(parity) + 16 : marks_of(parity + 2));
    if (hn::Lanes(d) > 2) {
      const Words lower = hn::ConcatLowerLower(d, high, low);
      high = hn::ConcatUpperUpper(d, high, low);
      low = lower;
    }
    Riffle<uint16_t>(low, high);
  };
  Words ones, twos, fours, eights;
  gather(0, ones, fours);
  gather(1, twos, eights);
  Riffle<uint64_t>(ones, twos);
  Riffle<uint64_t>(fours, eights);

  // The vectors now hold j = 0, 1, 2 and 3. Transposing each square of 4 by 4 bits earns them their
  // names.
  constexpr uint64_t kEvenBits = 0x5555'5555'5555'5555;
  constexpr uint64_t kEvenPairs = 0x3333'3333'3333'3333;
  SwapBits<1>(ones, twos, kEvenBits);
  SwapBits<1>(fours, eights, kEvenBits);
  SwapBits<2>(ones, fours, kEvenPairs);
  SwapBits<2>(twos, eights, kEvenPairs);
  hn::Store(ones, d, &block.bits[0][word]);
  hn::Store(twos, d, &block.bits[1][word]);
  hn::Store(fours, d, &block.bits[2][word]);
  hn::Store(eights, d, &block.bits[3][word]);
}

// The same by whichever way is quicker, but with zeros in the first `blank` lanes.
template <class MarksOf>
HWY_INLINE void FillPlanes(const MarksOf& marks_of, size_t blank, Block& block, size_t word) {
  if (kHasMaskRegisters) {  // One instruction then takes a bit from each of 64 marks.
    for (Block::Plane& plane : block.bits) {
      if (blank > 0) hn::Store(hn::Zero(d), d, &plane[word]);
    }
    for (size_t lane = blank; lane < hn::Lanes(d); ++lane)
      Slice(hn::LoadU(bytes, marks_of(lane)), 0, block, word + lane);
  } else {
    ShuffleIntoPlanes(marks_of, block, word);
    for (Block::Plane& plane : block.bits) std::fill_n(&plane[word], blank, 0);
  }
}

// Fills one vector of each plane, for lanes whose marks start at `first`, and then every `stride`
// marks. Before marks[0], the street is padded with the mark 0, which starts no run. At least 64
// marks must be readable.
HWY_INLINE void Transpose(const uint8_t* marks, ptrdiff_t first, ptrdiff_t stride, Block& block,
                          size_t word) {
  const auto start = [=](size_t lane) { return first + static_cast<ptrdiff_t>(lane) * stride; };
  const auto clamped = [=](size_t lane) { return marks + std::max<ptrdiff_t>(start(lane), 0); };
  const auto plain = [=](size_t lane) { return marks + start(lane); };
  if (HWY_LIKELY(first >= 0)) return FillPlanes(plain, 0, block, word);
  size_t blank = 0;  // The lanes that are all padding.
  while (blank < hn::Lanes(d) && start(blank) <= -64) ++blank;
  FillPlanes(clamped, blank, block, word);
  if (blank == hn::Lanes(d) || start(blank) >= 0) return;
  for (Block::Plane& plane : block.bits) plane[word + blank] <<= -start(blank);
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

// The segments at which a bucket's run begins, and those before which it ends.
HWY_INLINE Words Starts(size_t bucket, Words unpainted, const Block& block, size_t word) {
  return hn::And(hn::And(Pair(bucket, block, word), hn::Load(d, &block.bits[0][word])), unpainted);
}
HWY_INLINE Words Stops(size_t bucket, const Block& block, size_t word) {
  return hn::AndNot(hn::Load(d, &block.bits[0][word]), Pair((bucket + 1) % kBuckets, block, word));
}

// The segments that are in a run, given a `carry` of 0 or 1 into each lane. stop - start is the
// complement of go + start, so its borrows are that sum's carries.
HWY_INLINE Words Runs(Words start, Words stop, Words carry) {
  return hn::Or(hn::AndNot(stop, hn::Sub(hn::Sub(stop, start), carry)), start);
}

// Carries one bucket through the block, and returns how many segments it left unpainted in each
// lane. In a `blank` block all are unpainted. `runs` gets each vector's starts and stops in turn,
// and returns the segments that are in a run.
template <class RunsOf>
HWY_INLINE Words Carry(size_t bucket, bool blank, Block& block, const RunsOf& runs) {
  auto left = hn::Zero(bytes);
  HWY_UNROLL(1)
  for (size_t word = 0, words = block.words; word < words; word += hn::Lanes(d)) {
    Words unpainted = blank ? hn::Not(hn::Zero(d)) : hn::Load(d, &block.unpainted[word]);
    const Words run = runs(Starts(bucket, unpainted, block, word), Stops(bucket, block, word));
    unpainted = hn::AndNot(run, unpainted);
    hn::Store(unpainted, d, &block.unpainted[word]);
    left = hn::Add(left, hn::PopulationCount(hn::BitCast(bytes, unpainted)));
  }
  return hn::SumsOf8(left);
}

}  // namespace algorace::painting::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
