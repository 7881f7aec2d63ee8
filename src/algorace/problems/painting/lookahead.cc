// This is bit_parallel.cc with one word of 64 segments in each SIMD lane. Only the carry ties a
// word to the one before, so it works like a carry-lookahead adder. It adds each lane with no carry
// in, and finds which lanes generate a carry and which would propagate one. With those two masks,
// of one bit per lane, a single ordinary addition gives the carry into every lane.
#include <utility>

#include "algorace/base/dispatch.h"
#include "algorace/problems/painting/painting.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorace/problems/painting/lookahead.cc"
#include "hwy/foreach_target.h"

#include "algorace/base/bits-inl.h"
#include "algorace/problems/painting/planes-inl.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace algorace::painting::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR
// This target has no vectors.
Kilograms PaintAhead(const Street& street) { return BitParallel(street); }
#else
using algorace::HWY_NAMESPACE::MaskBits;

// Fills the bit planes of `block` from `size` marks, with padding in front.
HWY_INLINE void Fill(const uint8_t* marks, size_t size, Block& block) {
  const size_t padding = -size % (64 * hn::Lanes(d));
  const size_t words = block.words = (padding + size) / 64;
  Transpose(marks, -static_cast<ptrdiff_t>(padding), /*stride=*/64, block, 0);
  for (size_t word = hn::Lanes(d); word < words; word += hn::Lanes(d))
    Transpose(marks + (64 * word - padding), 0, /*stride=*/64, block, word);
}

// A vector that is -1 in lane i if bit i is set. Without mask registers, a table is quickest.
HWY_INLINE Words FromBits(uint64_t bits) {
  constexpr size_t kTableLanes = 4;
  if (hn::MaxLanes(d) > kTableLanes)
    return hn::VecFromMask(d, hn::LoadMaskBits(d, reinterpret_cast<const uint8_t*>(&bits)));
  alignas(32) static constexpr auto kVectors = [] {
    std::array<uint64_t, kTableLanes << kTableLanes> lanes{};
    for (size_t i = 0; i < lanes.size(); ++i) lanes[i] = -(i / kTableLanes >> i % kTableLanes & 1);
    return lanes;
  }();
  return hn::Load(d, &kVectors[bits % (1 << kTableLanes) * kTableLanes]);
}

// Like Runs, for lanes that continue each other. `open` is the carry into the first lane, and
// becomes the carry out of the last.
HWY_INLINE Words RunsAhead(Words start, Words stop, uint64_t& open) {
  const auto runs = [&](Words difference)
                        HWY_ATTR { return hn::Or(hn::AndNot(stop, difference), start); };
  const Words alone = hn::Sub(stop, start);
  const uint64_t generate = MaskBits(signed_words, Test(signed_words, runs(alone), 63));
  const uint64_t propagate = MaskBits(d, hn::Eq(stop, start));  // No start and no stop.
  const uint64_t carries = (2 * generate + open + propagate) ^ propagate;
  open = carries >> hn::Lanes(d);
  return runs(hn::Add(alone, FromBits(carries)));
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
      const auto runs = [&](Words start, Words stop)
                            HWY_ATTR { return RunsAhead(start, stop, open[bucket]); };
      const uint64_t left = hn::GetLane(hn::SumOfLanes(d, Carry(bucket, bucket == 0, block, runs)));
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
  // A short street fills only a vector or two. Each bucket then waits for the one before, and the
  // lanes gain nothing.
  constexpr size_t kLeastSegments = 640;
  return street.size() < kLeastSegments ? BitParallel(street)
                                        : ALGORACE_DISPATCH(PaintAhead)(street);
}

}  // namespace algorace::painting
#endif
