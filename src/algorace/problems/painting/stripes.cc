// Cuts the street into one stripe for each SIMD lane, and runs bit_parallel.cc on all of them at
// once. No carry then crosses a lane. But a stripe cannot know which runs are open at its start, so
// it guesses that none is. Afterwards its first words are painted again, both from that guess and
// from the true state, until the two agree. From there on the guess has made no difference.
#include <algorithm>

#include "algorace/base/dispatch.h"
#include "algorace/problems/painting/painting.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorace/problems/painting/stripes.cc"
#include "hwy/foreach_target.h"

#include "algorace/problems/painting/planes-inl.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace algorace::painting::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR
// This target has no vectors.
Kilograms PaintStripes(const Street& street) { return BitParallel(street); }
#else
// One walk along all stripes, with a value for each bucket and lane.
struct StripeWalk {
  using ByBucket = std::array<std::array<uint64_t, hn::MaxLanes(d)>, kBuckets>;

  alignas(64) ByBucket open{};  // 1 if the bucket's run goes on into the next word.
  ByBucket left{};              // How many segments it has left unpainted.
};

// Fills the bit planes with `count` words of each stripe, from its word `first` on. The street is
// padded in front, so that all stripes have `length` words.
HWY_INLINE void FillStripes(const Street& street, size_t length, size_t first, size_t count,
                            Block& block) {
  const size_t padding = 64 * length * hn::Lanes(d) - street.size();
  const uint8_t* const marks = street.data();
  for (size_t i = 0; i < count; ++i) {
    Transpose(marks, static_cast<ptrdiff_t>(64 * (first + i) - padding),
              static_cast<ptrdiff_t>(64 * length), block, i * hn::Lanes(d));
  }
  block.words = count * hn::Lanes(d);
}

// Carries the buckets from kFirst to before kEnd through the block together. A bucket alone would
// wait for its own carry, and all five would make a chain too long to overlap with the next.
template <size_t kFirst, size_t kEnd>
HWY_INLINE void CarryTogether(Block& block, StripeWalk& walk) {
  alignas(64) StripeWalk::ByBucket open = walk.open;
  alignas(64) StripeWalk::ByBucket left{};  // Population counts, by byte.
  HWY_UNROLL(1)
  for (size_t word = 0, words = block.words; word < words; word += hn::Lanes(d)) {
    Words unpainted = kFirst == 0 ? hn::Not(hn::Zero(d)) : hn::Load(d, &block.unpainted[word]);
#if !HWY_HAVE_SCALABLE  // With SVE, unrolling this crashes g++ 12.
    HWY_UNROLL(5)
#endif
    for (size_t bucket = kFirst; bucket < kEnd; ++bucket) {
      const Words run = Runs(Starts(bucket, unpainted, block, word), Stops(bucket, block, word),
                             hn::Load(d, open[bucket].data()));
      hn::Store(hn::ShiftRight<63>(run), d, open[bucket].data());
      unpainted = hn::AndNot(run, unpainted);
      const Words counts = hn::BitCast(d, hn::PopulationCount(hn::BitCast(bytes, unpainted)));
      hn::Store(hn::Add(hn::Load(d, left[bucket].data()), counts), d, left[bucket].data());
    }
    if (kEnd < kBuckets) hn::Store(unpainted, d, &block.unpainted[word]);
  }
  HWY_UNROLL(5)
  for (size_t bucket = kFirst; bucket < kEnd; ++bucket) {
    const Words counted = hn::SumsOf8(hn::BitCast(bytes, hn::Load(d, left[bucket].data())));
    hn::Store(hn::Add(hn::Load(d, walk.left[bucket].data()), counted), d, walk.left[bucket].data());
    hn::Store(hn::Load(d, open[bucket].data()), d, walk.open[bucket].data());
  }
}

HWY_NOINLINE void CarryAll(Block& block, StripeWalk& walk) {
  constexpr size_t kFirstPass = 3;
  CarryTogether<0, kFirstPass>(block, walk);
  CarryTogether<kFirstPass, kBuckets>(block, walk);
}

Kilograms PaintStripes(const Street& street) {
  const size_t length = (street.size() - 1) / (64 * hn::Lanes(d)) + 1;
  Block block;
  StripeWalk whole;
  for (size_t word = 0; word < length; word += kBlockVectors) {
    FillStripes(street, length, word, std::min(kBlockVectors, length - word), block);
    CarryAll(block, whole);
  }

  // Each stripe really starts as the one before it ends. If the two walks do not agree within a few
  // words and a small part of the length, the guess is given up.
  constexpr size_t kFewWords = 8;
  constexpr size_t kPartDivisor = 64;
  const size_t most_redone = std::min(length, kFewWords + length / kPartDivisor);
  StripeWalk guessed;
  StripeWalk real;
  for (size_t bucket = 0; bucket < kBuckets; ++bucket)
    std::copy_n(whole.open[bucket].begin(), hn::Lanes(d) - 1, real.open[bucket].begin() + 1);
  for (size_t word = 0; real.open != guessed.open; ++word) {
    if (word == most_redone) return Lookahead(street);
    FillStripes(street, length, word, 1, block);
    CarryAll(block, guessed);
    CarryAll(block, real);
  }

  Kilograms used;
  uint64_t unpainted = 64 * length * hn::Lanes(d);
  for (size_t bucket = 0; bucket < kBuckets; ++bucket) {
    uint64_t left = 0;
    for (size_t lane = 0; lane < hn::Lanes(d); ++lane)
      left += whole.left[bucket][lane] - guessed.left[bucket][lane] + real.left[bucket][lane];
    used[bucket] = unpainted - left;
    unpainted = left;
  }
  return used;
}
#endif

}  // namespace algorace::painting::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace algorace::painting {

HWY_EXPORT(PaintStripes);

Kilograms Stripes(const Street& street) {
  // In short stripes, painting the first words again costs more than the stripes save.
  constexpr size_t kLeastSegments = 16384;
  return street.size() < kLeastSegments ? Lookahead(street)
                                        : ALGORACE_DISPATCH(PaintStripes)(street);
}

}  // namespace algorace::painting
#endif
