#include "algorace/growth/bounds.h"

#include <algorithm>
#include <cmath>
#include <valarray>

namespace algorace {
namespace {

// The counts over the bound are looked at over the last few sizes, and over a longer stretch.
constexpr size_t kFewSizes = 5;
constexpr size_t kManySizes = 8;

// These are relative rises of that ratio for each doubling of the size. A logarithmic factor gives
// 5% at a million, and log log n about 1.5%.
constexpr double kFaintRise = 0.001;
constexpr double kSlightRise = 0.005;
constexpr double kClearRise = 0.012;
constexpr double kSteepRise = 0.1;

// The slope of a least-squares line, with the ends of its one-sided 99% confidence intervals.
struct Trend {
  double slope;
  double low;
  double high;
};

// The logarithm of the counts over the order.
std::vector<double> LogRatios(const Series& series, Order order) {
  std::vector<double> ratios;
  for (size_t at = 0; at < series.sizes.size(); ++at) {
    const double allowed = std::max(order.At(static_cast<double>(series.sizes[at])), 1.0);
    ratios.push_back(std::log((series.amounts[at] + kCountSlack) / allowed));
  }
  return ratios;
}

// The trend of those over the last `count` sizes, for each doubling of the size.
Trend TrendOf(const Series& series, Order order, size_t count) {
  count = std::min(count, series.sizes.size());
  const size_t first = series.sizes.size() - count;
  const std::vector<double> sizes(series.sizes.begin(), series.sizes.end());
  const auto centred = [&](std::valarray<double> values) -> std::valarray<double> {
    return values -= values.sum() / static_cast<double>(count);
  };
  const std::valarray<double> x =
      centred(std::log(std::valarray(&sizes[first], count)) / std::log(2.0));
  const std::valarray<double> y = centred({&LogRatios(series, order)[first], count});
  const double slope = (x * y).sum() / (x * x).sum();
  const std::valarray<double> residuals = y - slope * x;
  const auto freedom = static_cast<double>(count - 2);
  const double error = std::sqrt((residuals * residuals).sum() / freedom / (x * x).sum());
  // This is close to the quantile of Student's t distribution, for three degrees of freedom or
  // more.
  constexpr double kNormalQuantile = 2.33;
  constexpr double kWidening = 6.6;
  const double margin = (kNormalQuantile + kWidening / freedom) * error;
  return {slope, slope - margin, slope + margin};
}

// Whether the order that fits the counts is higher than the bound.
bool FitsHigherOrder(const Series& series, Order bound) {
  constexpr double kSamePowerTolerance = 0.045;
  if (const std::optional<Order> order = NearestOrder(series)) {
    const bool same_power = std::abs(order->power - bound.power) < kSamePowerTolerance;
    return same_power ? order->logs > bound.logs : order->power > bound.power;
  }
  // With no clear order, the log-log slope has to exceed the bound's by half a power, both over the
  // last two steps and over the two before them.
  constexpr double kLeastExcessSlope = 0.5;
  const auto gains = [&](size_t back) {
    const size_t to = series.sizes.size() - 1 - back;
    const auto from_size = static_cast<double>(series.sizes[to - 2]);
    const auto to_size = static_cast<double>(series.sizes[to]);
    const double allowed =
        std::log(bound.At(to_size) / bound.At(from_size)) / std::log(to_size / from_size);
    return Slope(series, to - 2, to) > allowed + kLeastExcessSlope;
  };
  return gains(0) && gains(2);
}

// Whether the ratio keeps rising. That of a count with a negative lower-order term rises too, but
// by far less with each doubling.
bool KeepsRising(const Series& series, Order bound, double least_rise) {
  constexpr double kLeastPartOfEarlierRise = 0.7;
  const Trend recent = TrendOf(series, bound, kFewSizes);
  const Trend overall = TrendOf(series, bound, kManySizes);
  return overall.low > least_rise && recent.low > 0 &&
         recent.slope > kLeastPartOfEarlierRise * overall.slope;
}

// Whether the ratio rises in none of the last steps. It then need not follow a straight line, as it
// does not while a constant term fades.
bool NeverRises(const Series& series, Order bound) {
  const std::vector<double> ratios = LogRatios(series, bound);
  return std::is_sorted(ratios.rbegin(), ratios.rbegin() + kFewSizes);
}

// Whether the ratio rises ever faster at the end, as it does when a higher power is emerging.
bool Accelerates(const Series& series, Order order) {
  constexpr double kLeastAcceleration = 1.5;
  const std::vector<double> ratios = LogRatios(series, order);
  const auto rise = [&](size_t back) {
    return ratios[ratios.size() - 1 - back] - ratios[ratios.size() - 2 - back];
  };
  return rise(0) > kSlightRise && rise(0) > kLeastAcceleration * rise(1) &&
         rise(1) > kLeastAcceleration * rise(2) && rise(2) > 0;
}

// A series that is linear in the size if the counts follow the formula, and steeper if they outgrow
// it.
Series RelativeTo(const Formula& formula, Series series) {
  // This keeps the amounts well above the few instructions that a fit takes for noise.
  constexpr double kScale = 1e15;
  for (size_t at = 0; at < series.sizes.size(); ++at)
    series.amounts[at] *= static_cast<double>(series.sizes[at]) / formula.At(series.ValuesAt(at));
  const double largest = series.amounts.empty() ? 0 : std::ranges::max(series.amounts);
  for (double& amount : series.amounts) amount = largest > 0 ? kScale * amount / largest : 0;
  return series;
}

}  // namespace

Compliance JudgeGrowth(const Series& series, Order bound) {
  if (series.sizes.size() < kFewSizes) return Compliance::kUnclear;
  if (bound == kExponential) return Compliance::kWithin;
  const Trend recent = TrendOf(series, bound, kFewSizes);
  const Trend overall = TrendOf(series, bound, kManySizes);
  const bool higher = FitsHigherOrder(series, bound);
  const std::optional<Order> nearest = NearestOrder(series);
  // An allocator's cost can creep up in a way that fits a logarithm, so that needs a clear rise.
  const bool by_a_logarithm = nearest && nearest->power == bound.power;
  const bool rises = by_a_logarithm
                         ? overall.low > kClearRise
                         : recent.slope > kSteepRise || recent.low > 0 || overall.low > kSlightRise;
  if (higher ? rises : !nearest && KeepsRising(series, bound, kClearRise))
    return Compliance::kBeyond;

  // A faint but steady rise is that of a logarithm beside much other work for each item.
  if (KeepsRising(series, bound, kFaintRise)) return Compliance::kUnclear;
  const bool level =
      (std::min(recent.high, overall.high) < kClearRise && recent.low < kSlightRise) ||
      NeverRises(series, bound);
  // A bound of n log n leaves a linear count room, but not for a quadratic term that is emerging.
  const Order followed =
      nearest && nearest->power + 1 > bound.power ? std::min(*nearest, bound) : bound;
  return level && !Accelerates(series, followed) ? Compliance::kWithin : Compliance::kUnclear;
}

Compliance JudgeGrowth(const Series& series, const Bound& bound) {
  if (const std::optional<Order> order = bound.formula.OrderInSize())
    return JudgeGrowth(series, *order);
  for (size_t at = 0; at < series.sizes.size(); ++at) {
    // A quotient by a quantity that is 0 would allow anything.
    const bool recent = at + kManySizes >= series.sizes.size();
    if (recent && std::isinf(bound.formula.At(series.ValuesAt(at)))) return Compliance::kUnclear;
  }
  return JudgeGrowth(RelativeTo(bound.formula, series), Order{1});
}

std::optional<double> FittingConstant(const Series& series, const Formula& formula) {
  constexpr double kMostDrift = 0.04;  // For each doubling. A logarithm gives 7% at size 65536.
  if (series.sizes.size() < kFewSizes) return std::nullopt;
  const Trend trend = TrendOf(RelativeTo(formula, series), Order{1}, kFewSizes);
  if (!(std::abs(trend.slope) < kMostDrift && trend.high - trend.slope < kMostDrift))
    return std::nullopt;
  return series.amounts.back() / formula.At(series.ValuesAt(series.sizes.size() - 1));
}

}  // namespace algorace
