// Paints 64 segments at a time, with one bit per segment. Let `go` be the segments that do not stop
// a bucket, and `start` those that begin a run. In go + start, each start generates a carry, which
// ripples through the ones of `go` and ends at the next stop. The bits that it clears are the run.
#include <algorithm>
#include <bit>

#include "algorace/base/dispatch.h"
#include "algorace/problems/painting/painting.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorace/problems/painting/bit_parallel.cc"
#include "hwy/foreach_target.h"

#include "algorace/base/bits-inl.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace algorace::painting::HWY_NAMESPACE {

using algorace::HWY_NAMESPACE::BitsOf;
using algorace::HWY_NAMESPACE::HasBit;

struct Walk {
  Kilograms used{};
  std::array<uint64_t, kBuckets> open{};  // 1 if the bucket's run goes on into the next block.
};

// Carries all five buckets over 64 segments, of which only those in `unpainted` count.
HWY_INLINE void PaintBlock(const uint8_t* marks, uint64_t unpainted, Walk& walk) {
  // Four bit planes tell all ten marks apart: pair[p] is the segments marked 2p or 2p + 1.
  const uint64_t odd = BitsOf(marks, HasBit{1});
  const uint64_t two = BitsOf(marks, HasBit{2});
  const uint64_t four = BitsOf(marks, HasBit{4});
  const uint64_t eight = BitsOf(marks, HasBit{8});
  const std::array<uint64_t, kBuckets> pair = {~(two | four | eight), two & ~four, four & ~two,
                                               two & four, eight};
  for (size_t bucket = 0; bucket < kBuckets; ++bucket) {
    const uint64_t start = pair[bucket] & odd & unpainted;
    const uint64_t go = ~pair[(bucket + 1) % kBuckets] | odd;
    const uint64_t run = (go & ~(go + start + walk.open[bucket])) | start;
    walk.open[bucket] = run >> 63;
    walk.used[bucket] += static_cast<uint64_t>(std::popcount(run & unpainted));
    unpainted &= ~run;
  }
}

Kilograms Paint(const Street& street) {
  Walk walk;
  const size_t rest = street.size() % 64;
  const uint8_t* const last = street.data() + (street.size() - rest);
  std::array<uint8_t, 64> padded{};
  std::copy_n(last, rest, padded.begin());
  for (const uint8_t* marks = street.data(); marks != last; marks += 64) {
    PaintBlock(marks, ~uint64_t{0}, walk);
  }
  PaintBlock(padded.data(), (uint64_t{1} << rest) - 1, walk);  // The padding counts as painted.
  return walk.used;
}

}  // namespace algorace::painting::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace algorace::painting {

HWY_EXPORT(Paint);

Kilograms BitParallel(const Street& street) { return ALGORACE_DISPATCH(Paint)(street); }

}  // namespace algorace::painting
#endif
