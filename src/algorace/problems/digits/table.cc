// This is per_position.cc in base 1000, with the ten counts side by side in SIMD lanes. Each wheel
// shows a group g of three digits. Besides its whole turns, it contributes two terms for each unit
// of its weight: the digits of 000..g-1, which are a row of a table of prefix sums, and g times the
// digits that the wheels on its left show. Their sum fits in 16 bits, so the weights are applied
// last.
#include <algorithm>
#include <cstring>

#include "algorace/base/dispatch.h"
#include "algorace/problems/digits/digits.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorace/problems/digits/table.cc"
#include "hwy/foreach_target.h"

#include "hwy/highway.h"

#ifndef ALGORACE_DIGITS_TABLE_ONCE
#define ALGORACE_DIGITS_TABLE_ONCE
namespace algorace::digits {
namespace {

// kLaneOf[d] is the 16-bit lane that counts the digit d. Interleaving works within 128-bit blocks.
// With this order, the digits 0 to 3 come out in the even 32-bit lanes of one vector, 4 to 7 in its
// odd ones, and 8 and 9 in the even ones of another.
constexpr std::array<size_t, 10> kLaneOf = {0, 2, 8, 10, 1, 3, 9, 11, 4, 6};

// Two spare lanes of row g hold g itself, so that a single load fills a vector with it.
constexpr size_t kLaneOfGroup = 14;

// The top wheel shows no leading zeros, so below 100 it has rows of its own, from this one on.
constexpr size_t kTopRows = 1002;
constexpr size_t kLeastOfThreeDigits = 100;

// Row g counts the digits of 000..g-1. Row 1001 is there because the top wheel stands at 1000 when
// N is 10^18. The top wheel's rows count back from row 100, and so all include its 110 leading
// zeros.
alignas(64) constexpr auto kBelow = [] {
  std::array<std::array<int16_t, 16>, kTopRows + kLeastOfThreeDigits + 1> below{};
  for (size_t group = 0; group <= 1000; ++group) {
    below[group + 1] = below[group];
    for (const size_t lane : {kLaneOfGroup, kLaneOfGroup + 1}) ++below[group + 1][lane];
    for (const size_t place : {1U, 10U, 100U}) ++below[group + 1][kLaneOf[group / place % 10]];
  }
  ++below[1001][kLaneOf[1]];
  below.back() = below[kLeastOfThreeDigits];
  for (size_t group = kLeastOfThreeDigits; group-- > 0;) {
    auto& row = below[kTopRows + group] = below[kTopRows + group + 1];
    --row[kLaneOf[group % 10]];
    if (group >= 10) --row[kLaneOf[group / 10]];
  }
  return below;
}();

constexpr std::array<uint64_t, 7> kWeights = {
    1, 1'000, 1'000'000, 1'000'000'000, 1'000'000'000'000, 1'000'000'000'000'000, kMostRooms};

}  // namespace
}  // namespace algorace::digits
#endif

HWY_BEFORE_NAMESPACE();
namespace algorace::digits::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

#if HWY_TARGET == HWY_SCALAR
// This target has no vectors.
void Count(uint64_t rooms, Counts& counts) { counts = ClosedForm(rooms); }
#else
constexpr hn::CappedTag<int16_t, 16> d16;
constexpr hn::Repartition<int32_t, decltype(d16)> i32;
constexpr hn::Repartition<uint32_t, decltype(d16)> d32;
constexpr hn::Repartition<uint64_t, decltype(d16)> d64;

// Joins interleaved counts of two wheels: lower + 1000 * upper.
HWY_INLINE auto Join(hn::Vec<decltype(d16)> wheels) {
  const auto weights = hn::BitCast(d16, hn::Set(i32, 1000 << 16 | 1));
  auto odd = hn::Zero(i32);
  const auto even = hn::ReorderWidenMulAccumulate(i32, wheels, weights, hn::Zero(i32), odd);
  return hn::BitCast(d32, hn::RearrangeToOddPlusEven(even, odd));
}

// Multiplies the even lanes by 10^6 to the power `pair`. SIMD multiplies only 32 bits, so 10^12 is
// split into 5^12 and a shift by 12.
HWY_INLINE auto Weigh(hn::Vec<decltype(d32)> counts, size_t pair) {
  constexpr uint32_t kFiveToThe12th = 244'140'625;
  if (pair == 0) return hn::BitCast(d64, hn::OddEven(hn::Zero(d32), counts));
  if (pair == 1) return hn::MulEven(counts, hn::Set(d32, 1'000'000));
  return hn::ShiftLeft<12>(hn::MulEven(counts, hn::Set(d32, kFiveToThe12th)));
}

// Counts the digits of the numbers below `end`, which has kWheels groups.
template <size_t kWheels>
HWY_NOINLINE void CountWheels(uint64_t end, Counts& counts) {
  // The groups are split off in pairs, since a pair is small enough for cheaper arithmetic.
  constexpr size_t kPairs = (kWheels + 1) / 2;
  constexpr uint64_t kShownPerTurn = 300;         // How often each digit occurs in 000..999.
  constexpr uint64_t kOneThousandth = 4'294'968;  // In fixed point: 2^32 / 1000, rounded up.
  std::array<uint64_t, 2 * kPairs> rows;
  uint64_t turns = 0;
  for (size_t pair = 0; pair < kPairs; ++pair) {
    const uint64_t higher = pair + 1 < kPairs ? end / kWeights[2] : 0;
    const uint64_t both = end - higher * kWeights[2];
    const uint64_t upper = 2 * pair + 1 < kWheels ? both * kOneThousandth >> 32 : 0;
    rows[2 * pair] = both - 1000 * upper;
    rows[2 * pair + 1] = upper;
    // In one step of a wheel, each wheel on its right makes whole turns that show every digit for
    // 0.3 of that step's weight.
    turns += upper * (kShownPerTurn * kWeights[2 * pair]) +
             both * (2 * pair * kShownPerTurn * (kWeights[2 * pair] / 1000));
    end = higher;
  }
  uint64_t& top = rows[kWheels - 1];
  top = top < kLeastOfThreeDigits ? kTopRows + top : top;

  // The place of weight w has w leading zeros, which makes 11..1 in all.
  constexpr uint64_t kPadding = kWeights[kWheels] / 9;

  for (size_t lane = 0; lane < 16; lane += hn::Lanes(d16)) {
    auto shown = hn::Zero(d16);
    const auto owed = [&](size_t wheel) HWY_ATTR {
      if (wheel >= kWheels) return hn::Zero(d16);
      const auto* row = &kBelow[rows[wheel]];
      const auto below = hn::Load(d16, &row[0][lane]);
      float twice = 0;  // As a float, g++ loads it straight into a vector.
      std::memcpy(&twice, &row[0][kLaneOfGroup], sizeof twice);
      const auto left =
          hn::Mul(shown, hn::BitCast(d16, hn::Set(hn::Repartition<float, decltype(d16)>(), twice)));
      shown = hn::Add(shown, hn::Sub(hn::Load(d16, &row[1][lane]), below));
      return hn::Add(below, left);
    };
    auto first = hn::Set(d64, turns);  // Digits 0 to 3, 4 to 7, and 8 and 9.
    auto second = first;
    auto third = first;
    if (lane == 0)
      first = hn::Sub(first, hn::IfThenElseZero(hn::FirstN(d64, 1), hn::Set(d64, kPadding)));
    for (size_t pair = kPairs; pair-- > 0;) {
      const auto upper = owed(2 * pair + 1);
      const auto lower = owed(2 * pair);
      const auto front = Join(hn::InterleaveLower(d16, lower, upper));
      const auto back = Join(hn::InterleaveUpper(d16, lower, upper));
      const auto odd = hn::BitCast(d32, hn::ShiftRight<32>(hn::BitCast(d64, front)));
      first = hn::Add(first, Weigh(front, pair));
      second = hn::Add(second, pair == 0 ? hn::BitCast(d64, odd) : Weigh(odd, pair));
      third = hn::Add(third, pair == 0 ? hn::BitCast(d64, back) : Weigh(back, pair));
    }
    hn::StoreU(first, d64, &counts[lane / 4]);
    hn::StoreU(second, d64, &counts[lane / 4 + 4]);
    std::array<uint64_t, 4> last;
    hn::StoreU(third, d64, last.data());
    if (lane == 0) std::copy_n(last.begin(), 2, &counts[8]);
  }
}

void Count(uint64_t rooms, Counts& counts) {
  const uint64_t end = rooms + 1;
  if (end < kWeights[2])
    return end < kWeights[1] ? CountWheels<1>(end, counts) : CountWheels<2>(end, counts);
  if (end < kWeights[4])
    return end < kWeights[3] ? CountWheels<3>(end, counts) : CountWheels<4>(end, counts);
  return end < kWeights[5] ? CountWheels<5>(end, counts) : CountWheels<6>(end, counts);
}
#endif

}  // namespace algorace::digits::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace algorace::digits {

HWY_EXPORT(Count);

Counts Table(const uint64_t& rooms) {
  Counts counts;
  ALGORACE_DISPATCH(Count)(rooms, counts);
  return counts;
}

}  // namespace algorace::digits
#endif
