// Spends several amounts of points at once, one in each SIMD lane. The SIMD code of this folder
// shares it. Highway includes this file once per SIMD target.
//
//   Amounts amounts = WithMargin(Load(points));
//   const Amounts cars = Spend(amounts, prices[4]);  // `amounts` keeps the remainders.
#if defined(ALGORACE_PRIZES_SPEND_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef ALGORACE_PRIZES_SPEND_INL_H_
#undef ALGORACE_PRIZES_SPEND_INL_H_
#else
#define ALGORACE_PRIZES_SPEND_INL_H_
#endif

#include <span>

#include "algorace/problems/prizes/prizes.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace algorace::prizes::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<double, 8> d;
using Amounts = hn::Vec<decltype(d)>;
using Points = std::span<const uint32_t>;
using Prices = std::array<uint32_t, kPrizes>;

HWY_INLINE Amounts Load(const uint32_t* points) {
  const hn::Rebind<int32_t, decltype(d)> ints;
  return hn::PromoteTo(d, hn::LoadU(ints, reinterpret_cast<const int32_t*>(points)));
}

// SIMD has no integer division, so amounts are doubles, each kept a quarter too high. An amount
// is then never near a multiple of a price, and no rounding can change how many prizes it buys.
constexpr double kMargin = 0.25;
HWY_INLINE Amounts WithMargin(Amounts amounts) { return hn::Add(amounts, hn::Set(d, kMargin)); }

// Returns how many prizes of its price each amount buys, and leaves the remainder in `amounts`.
HWY_INLINE Amounts Spend(Amounts& amounts, Amounts prices, Amounts reciprocals) {
  const Amounts bought = hn::Floor(hn::Mul(amounts, reciprocals));
  amounts = hn::NegMulAdd(bought, prices, amounts);
  return bought;
}

// The same, with one price for all.
HWY_INLINE Amounts Spend(Amounts& amounts, double price) {
  return Spend(amounts, hn::Set(d, price), hn::Set(d, 1 / price));
}

}  // namespace algorace::prizes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
