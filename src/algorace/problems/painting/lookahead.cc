// bit_parallel.cc with one word of 64 segments in each SIMD lane. Only the carry ties a word to the
// one before, so this does what a carry-lookahead adder does. It adds each lane with no carry in,
// and notes which lanes generate a carry and which would pass one on. As one bit per lane, those
// two notes give every lane's carry in with a single ordinary addition.
#include <utility>

#include "algorace/problems/painting/painting.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorace/problems/painting/lookahead.cc"
#include "hwy/foreach_target.h"

#include "algorace/base/bits-inl.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace algorace::painting::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

#if HWY_TARGET == HWY_SCALAR
Kilograms PaintAhead(const Street& street) { return BitParallel(street); }  // There are no lanes.
#else
using algorace::HWY_NAMESPACE::MaskBits;

constexpr hn::CappedTag<uint64_t, 8> d;
constexpr hn::Repartition<int64_t, decltype(d)> signed_words;
constexpr hn::Repartition<int8_t, decltype(d)> signed_bytes;
constexpr hn::Repartition<uint8_t, decltype(d)> bytes;
using Words = hn::Vec<decltype(d)>;

// A stretch of the street, one bit per segment. With up to 31 vectors, it can be counted in bytes.
constexpr size_t kBlockVectors = 30;
struct Block {
  using Plane = std::array<uint64_t, kBlockVectors * hn::MaxLanes(d)>;

  alignas(64) std::array<Plane, 4> bits;  // Of the marks: the ones, twos, fours and eights.
  Plane unpainted;
  size_t words;
};

// Which lanes have that bit set. Without mask registers, only the top bit is cheap to ask for.
template <class D>
HWY_INLINE hn::Mask<D> Test(D lanes, Words words, size_t bit) {
  using Lane = hn::TFromD<D>;
  if (HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3) {
    return hn::TestBit(hn::BitCast(lanes, words), hn::Set(lanes, static_cast<Lane>(1ULL << bit)));
  }
  const Words raised = hn::ShiftLeftSame(words, static_cast<int>(8 * sizeof(Lane) - 1 - bit));
  return hn::Lt(hn::BitCast(lanes, raised), hn::Zero(lanes));
}

// Cuts 64 marks into one word of each plane.
HWY_INLINE void Slice(const uint8_t* marks, Block& block, size_t word) {
  for (size_t i = 0; i < 64; i += hn::Lanes(bytes)) {
    const Words some = hn::BitCast(d, hn::LoadU(bytes, marks + i));
    for (size_t bit = 0; bit < 4; ++bit) {
      auto* const plane = reinterpret_cast<uint8_t*>(&block.bits[bit][word]);
      hn::StoreMaskBits(signed_bytes, Test(signed_bytes, some, bit), plane + i / 8);
    }
  }
}

// The first vector is padded in front with the mark 0, which starts no run. It reads 64 marks at
// least.
HWY_INLINE void Fill(const uint8_t* marks, size_t size, Block& block) {
  const size_t padding = -size % (64 * hn::Lanes(d));
  size_t word = padding / 64;
  for (Block::Plane& plane : block.bits) hn::Store(hn::Zero(d), d, plane.data());
  Slice(marks, block, word);
  for (Block::Plane& plane : block.bits) plane[word] <<= padding % 64;
  const size_t words = (padding + size) / 64;
  while (++word < words) Slice(marks + (64 * word - padding), block, word);
  block.words = words;
}

// The segments marked 2 * pair or 2 * pair + 1.
HWY_INLINE Words Pair(size_t pair, const Block& block, size_t word) {
  const Words two = hn::Load(d, &block.bits[1][word]);
  const Words four = hn::Load(d, &block.bits[2][word]);
  const Words eight = hn::Load(d, &block.bits[3][word]);
  if (pair == 0) return hn::Not(hn::Or3(two, four, eight));
  if (pair == 1) return hn::AndNot(four, two);
  if (pair == 2) return hn::AndNot(two, four);
  return pair == 3 ? hn::And(two, four) : eight;
}

// stop - start is the complement of go + start, so its borrows are that sum's carries. `open` is
// the carry into the first lane, and becomes the carry out of the last.
HWY_INLINE Words Runs(Words start, Words stop, uint64_t& open) {
  const auto runs = [&](Words difference)
                        HWY_ATTR { return hn::Or(hn::AndNot(stop, difference), start); };
  const Words alone = hn::Sub(stop, start);
  const uint64_t generate = MaskBits(signed_words, Test(signed_words, runs(alone), 63));
  const uint64_t propagate = MaskBits(d, hn::Eq(stop, start));  // The lane has neither.
  const uint64_t carries = (2 * generate + open + propagate) ^ propagate;
  open = carries >> hn::Lanes(d);
  const auto carried = hn::LoadMaskBits(d, reinterpret_cast<const uint8_t*>(&carries));
  return runs(hn::Add(alone, hn::VecFromMask(d, carried)));  // A true lane is -1.
}

// Carries one bucket through the block, and returns how many segments it left unpainted.
HWY_INLINE uint64_t Carry(size_t bucket, Block& block, uint64_t& open) {
  auto left = hn::Zero(bytes);
  HWY_UNROLL(1)
  for (size_t word = 0; word < block.words; word += hn::Lanes(d)) {
    const Words odd = hn::Load(d, &block.bits[0][word]);
    Words unpainted = bucket == 0 ? hn::Not(hn::Zero(d)) : hn::Load(d, &block.unpainted[word]);
    const Words start = hn::And(hn::And(Pair(bucket, block, word), odd), unpainted);
    const Words stop = hn::AndNot(odd, Pair((bucket + 1) % kBuckets, block, word));
    unpainted = hn::AndNot(Runs(start, stop, open), unpainted);
    hn::Store(unpainted, d, &block.unpainted[word]);
    left = hn::Add(left, hn::PopulationCount(hn::BitCast(bytes, unpainted)));
  }
  return hn::GetLane(hn::SumOfLanes(d, hn::SumsOf8(left)));
}

Kilograms PaintAhead(const Street& street) {
  Kilograms used{};
  std::array<uint64_t, kBuckets> open{};
  const size_t stretch = 64 * kBlockVectors * hn::Lanes(d);
  size_t size = (street.size() - 1) % stretch + 1;  // The short block goes first.
  for (size_t done = 0; done < street.size(); done += std::exchange(size, stretch)) {
    Block block;
    Fill(&street[done], size, block);
    uint64_t unpainted = 64 * block.words;
#if !HWY_HAVE_SCALABLE  // With SVE, unrolling this crashes g++ 12.
    HWY_UNROLL(5)
#endif
    for (size_t bucket = 0; bucket < kBuckets; ++bucket) {
      const uint64_t left = Carry(bucket, block, open[bucket]);
      used[bucket] += unpainted - left;
      unpainted = left;
    }
  }
  return used;
}
#endif

}  // namespace algorace::painting::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace algorace::painting {

HWY_EXPORT(PaintAhead);

Kilograms Lookahead(const Street& street) {
  // In a vector or two, each bucket only waits for the one before.
  return street.size() < 640 ? BitParallel(street) : HWY_DYNAMIC_DISPATCH(PaintAhead)(street);
}

}  // namespace algorace::painting
#endif
