// The fast path of `solve`, from text to answers. Each SIMD lane holds a different case, so the
// balance never has to cross a lane, and this is division.cc on several cases at once. Its speed
// does not depend on the prices.
#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>

#include "algorace/base/dispatch.h"
#include "algorace/judge/writer.h"
#include "algorace/problems/prizes/definition.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorace/problems/prizes/abreast.cc"
#include "hwy/foreach_target.h"

#include "algorace/problems/prizes/spend-inl.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace algorace::prizes::HWY_NAMESPACE {

// A batch fills several vectors, so that the processor can overlap their chains of divisions.
// It sees only so far ahead, so the instructions of kChains vectors take turns.
constexpr size_t kBatchCases = 32;
constexpr size_t kChains = 4;

template <class T>
using ByCase = std::array<T, kBatchCases>;

struct Batch {
  // Row i has arrival i of every case. A shorter case is padded with arrivals of 0 points.
  HWY_ALIGN std::array<ByCase<uint32_t>, kMostCleanNumbers> points;
  size_t rows;
  HWY_ALIGN std::array<ByCase<double>, kPrizes> prices;
};

// Parses one case of three clean lines into a column of the batch. Returns false, and leaves the
// cursor alone, if the text has another form.
HWY_INLINE bool TakeOffer(const char*& cursor, size_t column, Batch& batch) {
  const char* next = cursor;
  // A line gets room for whole vectors of numbers, since filling one in part takes longer.
  constexpr size_t kRoomForPrices = 16;
  const auto take_line = [&](const Bounds& bounds, size_t count, std::span<uint32_t> room) {
    return TakeCleanNumbers(next, bounds.algorace.least, bounds.algorace.most, room) == count &&
           TakeCleanLineEnd(next);
  };
  constexpr size_t kMostDigitsOfN = 3;
  size_t n = 0;
  next = std::from_chars(next, next + kMostDigitsOfN, n).ptr;
  std::array<uint32_t, kMostCleanNumbers> points;
  std::array<uint32_t, kRoomForPrices> prices;
  if (n == 0 || n > points.size() || !TakeCleanLineEnd(next) || !take_line(kPoints, n, points) ||
      !take_line(kPrices, kPrizes, prices))
    return false;
  for (size_t prize = 1; prize < kPrizes; ++prize) {
    if (prices[prize] <= prices[prize - 1]) return false;
  }
  if (batch.rows < n) {  // All at once, since a fill is slow to start.
    std::memset(&batch.points[batch.rows], 0, (n - batch.rows) * sizeof batch.points[0]);
    batch.rows = n;
  }
  HWY_UNROLL(4)
  for (size_t i = 0; i < n; ++i) batch.points[i][column] = points[i];
  for (size_t prize = 0; prize < kPrizes; ++prize) batch.prices[prize][column] = prices[prize];
  cursor = next;
  return true;
}

HWY_INLINE void AnswerBatch(Batch& batch, size_t cases, Writer& writer) {
  const size_t columns = hwy::RoundUpTo(cases, kChains * hn::Lanes(d));
  HWY_ALIGN std::array<ByCase<double>, kPrizes> reciprocals;
  for (size_t prize = 0; prize < kPrizes; ++prize) {
    std::fill(batch.prices[prize].begin() + cases, batch.prices[prize].begin() + columns, 1);
    for (size_t at = 0; at < columns; at += hn::Lanes(d))
      hn::Store(hn::Div(hn::Set(d, 1), hn::Load(d, &batch.prices[prize][at])), d,
                &reciprocals[prize][at]);
  }
  HWY_ALIGN std::array<ByCase<double>, kPrizes> counts{};
  HWY_ALIGN ByCase<double> balances;
  balances.fill(kMargin);
  const size_t lanes = hn::Lanes(d);
  for (size_t row = 0; row < batch.rows; ++row) {
    const auto earned = [&](size_t at) HWY_ATTR {
      return hn::Add(hn::Load(d, &balances[at]), Load(&batch.points[row][at]));
    };
    const auto buy = [&](size_t prize, size_t at, Amounts& amounts) HWY_ATTR {
      const Amounts bought = Spend(amounts, hn::Load(d, &batch.prices[prize][at]),
                                   hn::Load(d, &reciprocals[prize][at]));
      hn::Store(hn::Add(bought, hn::Load(d, &counts[prize][at])), d, &counts[prize][at]);
    };
    for (size_t at = 0; at < columns; at += kChains * lanes) {
      // These are no array, because the vectors of SVE cannot be put in one.
      Amounts first = earned(at);
      Amounts second = earned(at + lanes);
      Amounts third = earned(at + 2 * lanes);
      Amounts fourth = earned(at + 3 * lanes);
      HWY_UNROLL(5)
      for (size_t dearer = 0; dearer < kPrizes; ++dearer) {
        const size_t prize = kPrizes - 1 - dearer;
        buy(prize, at, first);
        buy(prize, at + lanes, second);
        buy(prize, at + 2 * lanes, third);
        buy(prize, at + 3 * lanes, fourth);
      }
      hn::Store(first, d, &balances[at]);
      hn::Store(second, d, &balances[at + lanes]);
      hn::Store(third, d, &balances[at + 2 * lanes]);
      hn::Store(fourth, d, &balances[at + 3 * lanes]);
    }
  }
  for (size_t column = 0; column < cases; ++column) {
    Winnings won = {.balance = static_cast<uint32_t>(balances[column])};
    for (size_t prize = 0; prize < kPrizes; ++prize)
      won.counts[prize] = static_cast<uint64_t>(static_cast<int64_t>(counts[prize][column]));
    WriteAnswer(won, writer);
  }
}

CleanCases ExchangeLines(const char*& cursor, const char* end, Writer& writer) {
  constexpr size_t kLinesPerCase = 3;
  Batch batch;
  for (size_t cases = 0;;) {
    batch.rows = 0;
    size_t taken = 0;
    while (taken < kBatchCases && cursor < end && TakeOffer(cursor, taken, batch)) ++taken;
    if (taken > 0) AnswerBatch(batch, taken, writer);
    cases += taken;
    if (taken < kBatchCases) return {cases, kLinesPerCase * cases};
  }
}

}  // namespace algorace::prizes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace algorace::prizes {

HWY_EXPORT(ExchangeLines);

CleanCases ExchangeAbreast(const char*& cursor, const char* end, Writer& writer) {
  return ALGORACE_DISPATCH(ExchangeLines)(cursor, end, writer);
}

}  // namespace algorace::prizes
#endif
