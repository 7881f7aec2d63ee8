// The balance carried from one arrival to the next is below the cheapest price, so it adds at most
// one purchase to what the arrival buys on its own. That takes the divisions off the dependency
// chain:
//
//   1. Spend every arrival on its own, in SIMD, and note how far short it fell of each prize.
//   2. Walk the balance through those shortfalls. This is the only serial part.
//   3. Spend every arrival together with its balance, now known, in SIMD, and count.
#include <algorithm>
#include <cstring>
#include <span>

#include "algorace/base/dispatch.h"
#include "algorace/problems/prizes/prizes.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorace/problems/prizes/carry.cc"
#include "hwy/foreach_target.h"

#include "algorace/problems/prizes/spend-inl.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace algorace::prizes::HWY_NAMESPACE {

constexpr size_t kBlock = 64;

// Row k is the gap that a balance has to cover to buy one more of prize k or of a more expensive
// one. The last row is for buying nothing, whose gap is minus what the arrival left over. Each gap
// has kWhole added, which rounds off the margin (see WithMargin) and leaves the gap as an integer
// in the double's low 32 bits.
using Gaps = std::array<std::array<double, kBlock + 8>, kPrizes + 1>;
constexpr double kWhole = 0x1.8p52;

// Step 1. It takes the whole block through one prize at a time, so that no iteration waits for the
// one before.
HWY_INLINE void FindGaps(Points points, const Prices& prices, Gaps& gaps) {
  HWY_ALIGN std::array<double, kBlock> left;
  HWY_UNROLL(5)
  for (size_t dearer = 0; dearer < kPrizes; ++dearer) {
    const size_t prize = kPrizes - 1 - dearer;
    const double price = prices[prize];
    HWY_UNROLL(1)
    for (size_t i = 0; i < points.size(); i += hn::Lanes(d)) {
      Amounts amounts = dearer == 0 ? WithMargin(Load(&points[i])) : hn::Load(d, &left[i]);
      Spend(amounts, price);
      hn::Store(amounts, d, &left[i]);
      Amounts gap = hn::Sub(hn::Set(d, kWhole + price), amounts);
      if (dearer > 0) gap = hn::Min(gap, hn::Load(d, &gaps[prize + 1][i]));
      hn::Store(gap, d, &gaps[prize][i]);
      if (prize == 0) hn::Store(hn::Sub(hn::Set(d, kWhole), amounts), d, &gaps[kPrizes][i]);
    }
  }
}

// Step 2. It stores the balance before each arrival, and returns the one after the last. The new
// balance is the old one minus the widest gap that it covers. Subtracting a wider gap wraps around
// to 2^31 or more, so the unsigned minimum of the differences is the right one. A vector's first
// lane finds it without a branch.
HWY_INLINE uint32_t CarryBalance(uint32_t start, const Gaps& gaps, std::span<uint32_t> balances) {
  const hn::CappedTag<uint32_t, 4> lanes;
  auto balance = hn::Set(lanes, start);
  for (size_t i = 0; i < balances.size(); ++i) {
    balances[i] = hn::GetLane(balance);
    const auto after = [&](size_t row) HWY_ATTR {
      std::array<uint32_t, 4> gap;
      std::memcpy(gap.data(), &gaps[row][i], sizeof gap);
      return hn::Sub(balance, hn::LoadU(lanes, gap.data()));
    };
    balance = hn::Min(hn::Min(hn::Min(after(0), after(1)), hn::Min(after(2), after(3))),
                      hn::Min(after(4), after(5)));
  }
  return hn::GetLane(balance);
}

// Step 3. It adds the purchases to `won`.
HWY_INLINE void CountPrizes(Points points, Points balances, const Prices& prices, Winnings& won) {
  HWY_ALIGN std::array<double, kBlock> left;
  HWY_UNROLL(5)
  for (size_t dearer = 0; dearer < kPrizes; ++dearer) {
    const size_t prize = kPrizes - 1 - dearer;
    const double price = prices[prize];
    Amounts bought = hn::Zero(d);
    HWY_UNROLL(1)
    for (size_t i = 0; i < points.size(); i += hn::Lanes(d)) {
      Amounts amounts = dearer == 0 ? hn::Add(WithMargin(Load(&points[i])), Load(&balances[i]))
                                    : hn::Load(d, &left[i]);
      bought = hn::Add(bought, Spend(amounts, price));
      hn::Store(amounts, d, &left[i]);
    }
    won.counts[prize] += static_cast<uint64_t>(hn::GetLane(hn::SumOfLanes(d, bought)));
  }
}

Winnings Exchange(const Offer& offer) {
  Winnings won;
  Points rest = offer.points;
  while (rest.size() >= hn::Lanes(d)) {
    const Points points = rest.first(std::min(kBlock, rest.size() - rest.size() % hn::Lanes(d)));
    HWY_ALIGN Gaps gaps;
    std::array<uint32_t, kBlock> balances;
    FindGaps(points, offer.prices, gaps);
    won.balance = CarryBalance(won.balance, gaps, std::span(balances).first(points.size()));
    CountPrizes(points, balances, offer.prices, won);
    rest = rest.subspan(points.size());
  }
  for (const uint32_t points : rest) {  // Too few for a vector.
    won.balance += points;
    for (size_t prize = kPrizes; prize-- > 0;) {
      won.counts[prize] += won.balance / offer.prices[prize];
      won.balance %= offer.prices[prize];
    }
  }
  return won;
}

}  // namespace algorace::prizes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace algorace::prizes {

HWY_EXPORT(Exchange);

Winnings Carry(const Offer& offer) {
  // A short case has too little independent work for the three steps to overlap.
  constexpr size_t kLeastArrivals = 12;
  return offer.points.size() < kLeastArrivals ? Division(offer)
                                              : ALGORACE_DISPATCH(Exchange)(offer);
}

}  // namespace algorace::prizes
#endif
