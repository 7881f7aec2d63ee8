// Skips the serial step for arrivals whose purchases do not depend on the balance.
//
// Lend every arrival the largest possible balance, one less than the price of a mug, and spend the
// total on the four more expensive prizes, in SIMD. If enough is left to repay the loan, any
// balance would have bought the same, and the arrival is called "quiet". It only adds to a sum of
// leftover points, whose remainder by the mug's price is the balance. The other arrivals are called
// "loud". Only they are visited in order, to take back what the real balance could not pay for. The
// mugs are bought last, from the sum.
#include <algorithm>
#include <bit>
#include <span>

#include "algorace/base/dispatch.h"
#include "algorace/problems/prizes/prizes.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorace/problems/prizes/sparse.cc"
#include "hwy/foreach_target.h"

#include "algorace/base/bits-inl.h"
#include "algorace/problems/prizes/spend-inl.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace algorace::prizes::HWY_NAMESPACE {
using algorace::HWY_NAMESPACE::MaskBits;

// The result of spending up to kMost arrivals, each with the loan.
struct Guess {
  static constexpr size_t kMost = 512;

  HWY_ALIGN std::array<double, kMost> after_bags;  // What is left, with the loan.
  // What is left once the loan is repaid. It is negative if the arrival is loud.
  HWY_ALIGN std::array<double, kMost> after_towels;
  // Prefix sums of after_towels, by lane. The lanes of the vector at index i add up to the total of
  // the arrivals before i.
  HWY_ALIGN std::array<double, kMost + 8> sums;
  std::array<uint64_t, kMost / 64> loud;  // One bit per arrival.
};

HWY_INLINE int64_t Total(Amounts amounts) {
  return static_cast<int64_t>(hn::GetLane(hn::SumOfLanes(d, amounts)));
}

// Adds the guessed purchases to `won`, and returns the points that they leave.
HWY_INLINE int64_t GuessAll(Points points, const Prices& prices, Guess& guess, Winnings& won) {
  const size_t lanes = hn::Lanes(d);
  const size_t whole = points.size() - points.size() % lanes;
  std::array<uint32_t, 8> rest{};  // Padded with arrivals of 0 points, which are quiet.
  for (size_t i = 0; i < lanes; ++i) rest[i] = whole + i < points.size() ? points[whole + i] : 0;

  const auto [mug, towel, bag, bicycle, car] = prices;
  const Amounts lent = WithMargin(hn::Set(d, mug - 1.0));
  Amounts sum = hn::Zero(d), towels = sum, bags = sum, bicycles = sum, cars = sum;
  // As one loop, the dependency chain would be too long for the processor to overlap iterations.
  for (size_t i = 0; i < points.size(); i += lanes) {
    Amounts amounts = hn::Add(Load(i < whole ? &points[i] : rest.data()), lent);
    cars = hn::Add(cars, Spend(amounts, car));
    bicycles = hn::Add(bicycles, Spend(amounts, bicycle));
    hn::Store(amounts, d, &guess.after_bags[i]);
  }
  hn::Store(sum, d, guess.sums.data());
  for (size_t i = 0; i < points.size();) {
    uint64_t& loud = guess.loud[i / 64] = 0;
    uint64_t bits = 0;
    for (const size_t end = std::min(i + 64, points.size()); i < end; i += lanes) {
      Amounts amounts = hn::Load(d, &guess.after_bags[i]);
      bags = hn::Add(bags, Spend(amounts, bag));
      hn::Store(amounts, d, &guess.after_bags[i]);
      towels = hn::Add(towels, Spend(amounts, towel));
      bits |= MaskBits(d, hn::Lt(amounts, lent)) << (i % 64);
      amounts = hn::Sub(amounts, lent);
      hn::Store(amounts, d, &guess.after_towels[i]);
      sum = hn::Add(sum, amounts);
      hn::Store(sum, d, &guess.sums[i + lanes]);
    }
    loud = bits;
  }
  won.counts[1] += static_cast<uint64_t>(Total(towels));
  won.counts[2] += static_cast<uint64_t>(Total(bags));
  won.counts[3] += static_cast<uint64_t>(Total(bicycles));
  won.counts[4] += static_cast<uint64_t>(Total(cars));
  return Total(sum);
}

// Replaces what `guessed` points bought by what `real` ones buy, and returns the points freed.
HWY_INLINE int64_t Redo(uint32_t guessed, uint32_t real, const Prices& prices, Winnings& won) {
  const int64_t short_by = guessed - real;
  for (size_t prize = kPrizes; prize-- > 1;) {
    won.counts[prize] += uint64_t{real / prices[prize]} - guessed / prices[prize];
    guessed %= prices[prize];
    real %= prices[prize];
  }
  return short_by + real - guessed;
}

HWY_INLINE void ExchangeSome(Points points, const Prices& prices, Winnings& won) {
  Guess guess;
  const int64_t guessed = GuessAll(points, prices, guess, won);
  const uint32_t lent = prices[0] - 1;
  int64_t kept = won.balance;  // The leftover points that guess.sums does not include.
  uint64_t unpaid_towels = 0;
  for (size_t first = 0; first < points.size(); first += 64) {
    for (uint64_t loud = guess.loud[first / 64]; loud != 0; loud &= loud - 1) {
      const size_t i = first + static_cast<size_t>(std::countr_zero(loud));
      const int64_t balance = (kept + Total(hn::LoadU(d, &guess.sums[i]))) % prices[0];
      if (guess.after_bags[i] > lent) {  // Usually, only the last towel needed the loan.
        const bool unpaid = balance < -static_cast<int64_t>(guess.after_towels[i]);
        unpaid_towels += unpaid;
        kept += -int64_t{unpaid} & prices[1];
      } else {
        kept += Redo(points[i] + lent, points[i] + static_cast<uint32_t>(balance), prices, won);
      }
    }
  }
  won.counts[1] -= unpaid_towels;
  won.counts[0] += static_cast<uint64_t>((kept + guessed) / prices[0]);
  won.balance = static_cast<uint32_t>((kept + guessed) % prices[0]);
}

Winnings ExchangeSparsely(const Offer& offer) {
  Winnings won;
  for (size_t done = 0; done < offer.points.size(); done += Guess::kMost) {
    const Points rest = Points(offer.points).subspan(done);
    ExchangeSome(rest.first(std::min(rest.size(), Guess::kMost)), offer.prices, won);
  }
  return won;
}

}  // namespace algorace::prizes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace algorace::prizes {

HWY_EXPORT(ExchangeSparsely);

Winnings Sparse(const Offer& offer) { return ALGORACE_DISPATCH(ExchangeSparsely)(offer); }

}  // namespace algorace::prizes
#endif
