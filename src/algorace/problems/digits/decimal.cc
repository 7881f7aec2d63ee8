// The fast path of `solve`, from text to text. Each SIMD lane holds one query, and N is never
// converted to binary.
//
// Every term of per_position.cc is a sum of N's own digits times powers of ten. So each count can
// be written down column by column, as in a sum on paper, and then needs only its carries. The
// column of the digit c, at the place j counted from 0, gives the count of d:
//
//   j times c, one column to the right     the whole turns of the wheels on its right
//   1, if d < c                            its own last turn
//   c for each d on its left               its part in their `low`
//
// The last column also gets 1 for each d in N. A lane holds two columns, as a number below 100.
#include <algorithm>
#include <array>
#include <bit>

#include "algorace/base/dispatch.h"
#include "algorace/judge/writer.h"
#include "algorace/problems/digits/definition.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorace/problems/digits/decimal.cc"
#include "hwy/foreach_target.h"

#include "algorace/judge/clean-inl.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace algorace::digits::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR

CleanCases SolveLines(const char*& /*cursor*/, const char* /*end*/, Writer& /*writer*/) {
  return {};
}

#else

namespace hn = hwy::HWY_NAMESPACE;
namespace shared = algorace::HWY_NAMESPACE;

constexpr hn::CappedTag<int16_t, 32> lanes;
using Lanes = hn::Vec<decltype(lanes)>;
constexpr size_t kPairs = 8;
constexpr size_t kMostDigits = 2 * kPairs - 1;  // Those of N. A count may have one more.

// Eight vectors, which hold either a row of 16 characters for each query or, once transposed, one
// pair of columns in each vector.
struct Sheet {
  HWY_INLINE auto Get(size_t vector) const {
    return hn::Load(lanes, &cells[vector * hn::Lanes(lanes)]);
  }
  HWY_INLINE void Set(size_t vector, Lanes value) {
    hn::Store(value, lanes, &cells[vector * hn::Lanes(lanes)]);
  }

  HWY_ALIGN std::array<int16_t, kPairs * hn::MaxLanes(lanes)> cells;
};

// A perfect shuffle: interleaves the first four vectors with the last four.
HWY_INLINE void Riffle(const Sheet& from, Sheet& to) {
  HWY_UNROLL(4)
  for (size_t i = 0; i < 4; ++i) {
    to.Set(2 * i, hn::InterleaveLower(lanes, from.Get(i), from.Get(i + 4)));
    to.Set(2 * i + 1, hn::InterleaveUpper(lanes, from.Get(i), from.Get(i + 4)));
  }
}

// Three perfect shuffles turn rows into columns, and back.
HWY_INLINE void Transpose(const Sheet& from, Sheet& to) {
  Sheet once;
  Sheet twice;
  Riffle(from, once);
  Riffle(once, twice);
  Riffle(twice, to);
}

HWY_INLINE auto All(size_t value) { return hn::Set(lanes, static_cast<int16_t>(value)); }

// Adds `more` in the lanes of `mask`. With mask registers this is one instruction. Without them a
// blend would be slow, so it adds zero in the other lanes.
HWY_INLINE Lanes AddIf(hn::Mask<decltype(lanes)> mask, Lanes to, Lanes more) {
  if (shared::kHasMaskRegisters) return hn::IfThenElse(mask, hn::Add(to, more), to);
  return hn::Add(to, hn::IfThenElseZero(mask, more));
}

// Adds 1 in the lanes of `mask`. Without mask registers, those lanes of the mask are -1 already.
HWY_INLINE Lanes CountIf(hn::Mask<decltype(lanes)> mask, Lanes to) {
  if (shared::kHasMaskRegisters) return AddIf(mask, to, All(1));
  return hn::Sub(to, hn::VecFromMask(lanes, mask));
}

// One digit's count for each query, as text.
struct CountText {
  Sheet rows;  // The counts, with leading zeros.
  // Without those zeros, in lane order.
  HWY_ALIGN std::array<int16_t, hn::MaxLanes(lanes)> lengths;
};

// Computes the ten counts of every query. Each row of `rows` is one N, right-aligned and padded
// with zero bytes. No N has more than kDigits digits, so the columns before those are left out,
// but for one that a count may carry into. No count has fewer than kLeastLength digits, so that
// many columns need no test for leading zeros.
template <size_t kDigits, size_t kLeastLength = 1>
HWY_INLINE void CountByColumns(const Sheet& rows, std::array<CountText, 10>& counts) {
  constexpr size_t kFirstOfN = kPairs - (kDigits + 1) / 2;
  constexpr size_t kFirst = kPairs - (kDigits + 2) / 2;
  Sheet tens;  // `tens` and `units` are negative in the padding before N's first digit.
  Sheet units;
  Sheet pairs;
  Sheet turns;
  Transpose(rows, pairs);
  auto unit_before = All(0);
  for (size_t pair = kFirst; pair < kPairs; ++pair) {
    tens.Set(pair, hn::Sub(hn::And(pairs.Get(pair), All(255)), All('0')));
    units.Set(pair, hn::Sub(hn::ShiftRight<8>(pairs.Get(pair)), All('0')));
    const auto ten = hn::Max(tens.Get(pair), All(0));
    const auto unit = hn::Max(units.Get(pair), All(0));
    const size_t place = 2 * (kPairs - pair) - 1;  // The place of the pair's tens digit.
    pairs.Set(pair, hn::Add(hn::Mul(ten, All(10)), unit));
    // Adding 99 to each pair, with a first carry of 1, adds a power of 100, which overflows out of
    // the top. This keeps every pair positive when the leading zeros are subtracted.
    turns.Set(pair, hn::Add(hn::Add(hn::Mul(ten, All(place)),
                                    hn::Mul(unit_before, All(10 * (place + 1)))),
                            All(99)));
    unit_before = unit;
  }
  for (size_t digit = 0; digit < 10; ++digit) {
    const auto d = All(digit);
    Sheet sums;
    for (size_t pair = 0; pair < kFirstOfN; ++pair)
      sums.Set(pair, pair < kFirst ? All(0) : turns.Get(pair));
    auto seen = All(0);
    HWY_UNROLL(8)
    for (size_t pair = kFirstOfN; pair < kPairs; ++pair) {
      const auto ten = tens.Get(pair);
      const auto unit = units.Get(pair);
      const auto sum = hn::Add(turns.Get(pair), hn::Mul(seen, pairs.Get(pair)));
      const auto with_ten = AddIf(hn::Gt(ten, d), AddIf(hn::Eq(ten, d), sum, unit), All(10));
      sums.Set(pair, CountIf(hn::Gt(unit, d), with_ten));
      seen = CountIf(hn::Eq(unit, d), CountIf(hn::Eq(ten, d), seen));
    }
    // Subtract each wheel's leading zeros.
    for (size_t pair = kFirstOfN; digit == 0 && pair < kPairs; ++pair) {
      const auto begun = [&](const Sheet& sheet, size_t weight) HWY_ATTR {
        return hn::IfThenZeroElse(hn::Lt(sheet.Get(pair), All(0)), All(weight));
      };
      sums.Set(pair, hn::Sub(sums.Get(pair), hn::Add(begun(tens, 10), begun(units, 1))));
    }
    // Propagate the carries from right to left, and convert each pair to text.
    constexpr size_t kOneHundredth = 5243;  // In fixed point: 2^19 / 100, rounded up.
    auto carry = hn::Add(seen, All(1));
    auto length = All(kLeastLength);
    HWY_UNROLL(8)
    for (size_t step = 1; step <= kPairs - kFirst; ++step) {
      const auto sum = hn::Add(sums.Get(kPairs - step), carry);
      carry = hn::ShiftRight<3>(hn::MulHigh(sum, All(kOneHundredth)));
      const auto two = hn::Sub(sum, hn::Mul(carry, shared::Factor(lanes, 100)));
      if (2 * step > kLeastLength) {
        length = hn::IfThenElse(hn::Eq(two, All(0)), length,
                                CountIf(hn::Gt(two, All(9)), All(2 * step - 1)));
      }
      sums.Set(kPairs - step, shared::FormatTwoDigits(lanes, two));
    }
    Transpose(sums, counts[digit].rows);
    hn::Store(length, lanes, counts[digit].lengths.data());
  }
}

// Copies the `length` (up to 16) bytes before `end` to the end of a row of 16, after zero bytes.
HWY_INLINE void CopyToRow(const char* end, size_t length, void* row) {
  alignas(64) static constexpr auto kKeep = [] {
    std::array<uint8_t, 32> keep{};
    for (size_t i = 16; i < 32; ++i) keep[i] = 0xFF;
    return keep;
  }();
  const hn::CappedTag<uint8_t, 16> d;
  const auto text = hn::LoadU(d, reinterpret_cast<const uint8_t*>(end - 16));
  hn::StoreU(hn::And(text, hn::LoadU(d, &kKeep[length])), d, static_cast<uint8_t*>(row));
}

// Takes up to one line per lane, and returns how many. It stops at a line that is not an N of up to
// kMostDigits digits without a leading zero. It sets the bit k of `widths` for an N of k digits.
HWY_INLINE size_t TakeRows(const char*& cursor, const char* limit, Sheet& rows, size_t& widths) {
  const char* start = cursor;
  size_t taken = 0;
  for (const char* block = start; block < start + 16; block += 64) {
    const auto* bytes = reinterpret_cast<const uint8_t*>(block);
    for (uint64_t ends = ~shared::BitsOf<64>(bytes, shared::Between{'0', '9'}); ends != 0;
         ends &= ends - 1) {
      const char* end = block + std::countr_zero(ends);
      if (end < start) continue;  // The LF after a CR.
      const auto length = static_cast<size_t>(end - start);
      if (length - 1 >= kMostDigits || *start == '0' || taken == hn::Lanes(lanes) || start >= limit)
        return cursor = start, taken;
      CopyToRow(end, length, &rows.cells[kPairs * taken]);
      if (!TakeCleanLineEnd(end)) return cursor = start, taken;
      widths |= size_t{1} << length;
      start = end;
      ++taken;
    }
  }
  return cursor = start, taken;
}

CleanCases SolveLines(const char*& cursor, const char* end, Writer& writer) {
  constexpr size_t kLeastQueries = 4;  // Fewer are quicker to answer one by one.
  // Nearly every N within the judge's limit has from kLeastUsual to kMostUsual digits.
  constexpr size_t kLeastUsual = 9;
  constexpr size_t kMostUsual = 12;
  Sheet rows{};
  std::array<CountText, 10> counts;
  for (size_t cases = 0;;) {
    const char* next = cursor;
    size_t widths = 0;
    const size_t taken = TakeRows(next, end, rows, widths);
    if (taken < kLeastQueries) return {cases, cases};
    if (widths >> (kMostUsual + 1) != 0) {
      CountByColumns<kMostDigits>(rows, counts);
    } else if (widths % (1 << kLeastUsual) != 0) {
      CountByColumns<kMostUsual>(rows, counts);
    } else {  // The last place alone shows each digit N / 10 times.
      CountByColumns<kMostUsual, kLeastUsual - 1>(rows, counts);
    }
    char* out = writer.Room(17 * (10 * taken + 1));
    for (size_t query = 0; query < taken; ++query) {
      const size_t blocks = hn::Lanes(lanes) / 8;  // Interleaving works within each 16 bytes.
      const size_t lane = query % blocks * 8 + query / blocks;
      for (size_t digit = 0; digit < 10; ++digit) {
        const CountText& count = counts[digit];
        out =
            shared::WriteRow(count.rows.cells.data() + kPairs * (query + 1),
                             static_cast<size_t>(count.lengths[lane]), digit < 9 ? ' ' : '\n', out);
      }
    }
    writer.Wrote(out);
    cursor = next;
    cases += taken;
  }
}

#endif

}  // namespace algorace::digits::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace algorace::digits {

HWY_EXPORT(SolveLines);

CleanCases SolveInDecimal(const char*& cursor, const char* end, Writer& writer) {
  return ALGORACE_DISPATCH(SolveLines)(cursor, end, writer);
}

}  // namespace algorace::digits
#endif
