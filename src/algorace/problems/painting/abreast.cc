// The fast path of `solve`, from text to answers. Each SIMD lane holds a different street, so no
// carry crosses a lane, and this is bit_parallel.cc on several streets at once. The bit planes are
// built directly from the text.
#include <algorithm>
#include <array>

#include "algorace/base/dispatch.h"
#include "algorace/judge/writer.h"
#include "algorace/problems/painting/definition.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorace/problems/painting/abreast.cc"
#include "hwy/foreach_target.h"

#include "algorace/judge/clean-inl.h"
#include "algorace/problems/painting/planes-inl.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace algorace::painting::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR

CleanCases PaintLines(const char*& /*cursor*/, const char* /*end*/, Writer& /*writer*/) {
  return {};
}

#else

// Parses a line of single digits, separated by single spaces, into one lane of `block`. Returns the
// number of segments, or 0 if the line has another form or is too long.
HWY_INLINE size_t TakeStreet(const char*& cursor, size_t lane, Block& block) {
  for (size_t word = 0; word < kBlockVectors; ++word) {
    for (size_t first = 0; first < 64; first += hn::Lanes(bytes)) {
      size_t size = 64 * word + first;
      size_t clean = 0;
      const auto marks = algorace::HWY_NAMESPACE::SpacedDigits(bytes, cursor + 2 * size, clean);
      Slice(marks, first, block, word * hn::Lanes(d) + lane);
      if (HWY_LIKELY(clean == hn::Lanes(bytes))) continue;
      size += clean;
      const char* end = cursor + 2 * size;
      if (*end >= '0' && *end <= '9') ++size, ++end;  // The last mark needs no space.
      if (size == 0 || !TakeCleanLineEnd(end)) return 0;
      cursor = end;
      return size;
    }
  }
  return 0;
}

CleanCases PaintLines(const char*& cursor, const char* end, Writer& writer) {
  const size_t lanes = hn::Lanes(d);
  Block block{};
  for (size_t cases = 0;;) {
    // Row 0 holds the streets' lengths, and row k + 1 how many segments bucket k leaves unpainted.
    HWY_ALIGN std::array<std::array<uint64_t, hn::MaxLanes(d)>, kBuckets + 1> left{};
    size_t taken = 0;
    while (taken < lanes && cursor < end && (left[0][taken] = TakeStreet(cursor, taken, block)) > 0)
      ++taken;
    if (taken == 0) return {cases, cases};

    // What lies past a street's end counts as painted.
    block.words = (std::ranges::max(left[0]) + 63) / 64 * lanes;
    auto beyond = hn::BitCast(signed_words, hn::Load(d, left[0].data()));
    for (size_t word = 0; word < block.words; word += lanes) {
      const auto count =
          hn::Min(hn::Max(beyond, hn::Zero(signed_words)), hn::Set(signed_words, 63));
      const Words some = hn::Not(hn::Shl(hn::Not(hn::Zero(d)), hn::BitCast(d, count)));
      const auto all = hn::VecFromMask(signed_words, hn::Gt(beyond, count));
      hn::Store(hn::Or(some, hn::BitCast(d, all)), d, &block.unpainted[word]);
      beyond = hn::Sub(beyond, hn::Set(signed_words, 64));
    }
#if !HWY_HAVE_SCALABLE
    HWY_UNROLL(5)
#endif
    for (size_t bucket = 0; bucket < kBuckets; ++bucket) {
      Words open = hn::Zero(d);
      const auto runs = [&](Words start, Words stop) HWY_ATTR {
        const Words run = Runs(start, stop, open);
        open = hn::ShiftRight<63>(run);
        return run;
      };
      hn::Store(Carry(bucket, /*blank=*/false, block, runs), d, left[bucket + 1].data());
    }
    for (size_t lane = 0; lane < taken; ++lane) {
      Kilograms used;
      for (size_t bucket = 0; bucket < kBuckets; ++bucket)
        used[bucket] = left[bucket][lane] - left[bucket + 1][lane];
      writer.Line(used);
    }
    cases += taken;
    if (taken < lanes) return {cases, cases};
  }
}

#endif

}  // namespace algorace::painting::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace algorace::painting {

HWY_EXPORT(PaintLines);

CleanCases PaintAbreast(const char*& cursor, const char* end, Writer& writer) {
  return cursor[1] == ' ' ? ALGORACE_DISPATCH(PaintLines)(cursor, end, writer) : CleanCases{};
}

}  // namespace algorace::painting
#endif
