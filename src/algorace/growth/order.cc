#include "algorace/growth/order.h"

#include <algorithm>
#include <array>
#include <bit>
#include <valarray>

#include "absl/strings/str_cat.h"

namespace algorace {
namespace {

using Column = std::valarray<double>;

constexpr size_t kLeastPoints = 5;
constexpr size_t kLastSteps = kLeastPoints - 1;
constexpr size_t kUsualPoints = 8;
// These are limits on a fit's root-mean-square relative error.
constexpr double kCloseFit = 0.01;
constexpr double kLooseFit = 0.06;

// A slope that changes by more than this from one size to the next is still moving.
constexpr double kSlopeTolerance = 0.03;

// A logarithmic term that makes up less than kPlainLogShare of the count may really be log log n.
// It counts as a logarithm only if each doubling adds at least kLeastPerLevel instructions per
// item, as a level of a tree does.
constexpr double kPlainLogShare = 0.5;
constexpr double kLeastPerLevel = 2;

// A count that gains this much on its order with every doubling does not follow that order.
constexpr double kLeastCreep = 0.005;

// The usual orders, from lowest to highest. They are preferred to any other power.
constexpr std::array<Order, 10> kNamed = {
    {{0}, {0, 1}, {0.5}, {1}, {1, 1}, {1, 2}, {1.5}, {2}, {2, 1}, {3}}};

// The terms of the model for an order: some lower-order terms, and last the order itself.
std::vector<Order> TermsOf(Order order) {
  if (order == Order{}) return {order};
  if (order <= Order{1}) return {{0}, order};
  if (order.logs == 2) return {{1}, {1, 1}, order};
  if (order <= Order{2}) return {{0}, {1}, order};
  const double whole = std::ceil(order.power) - (order.logs == 0 ? 1 : 0);
  return {{whole - 1}, {whole}, order};
}

struct Fit {
  Order order;
  double error = INFINITY;
  double share = 0;  // The leading term's share of the count at the largest size.
};

// Fits the terms by least squares of the relative errors, using Gram-Schmidt orthogonalisation. The
// error is infinite unless the leading term matters at the largest size, and is not mostly
// cancelled by the lower ones.
Fit FitTo(const Column& sizes, const Column& amounts, const std::vector<Order>& terms) {
  const Column scale = amounts + kCountSlack;
  const Order order = terms.back();
  Column rest(1.0, sizes.size());
  std::vector<Column> basis;
  double factor = 0;
  for (const Order term : terms) {
    Column column(sizes.size());
    for (size_t i = 0; i < sizes.size(); ++i) column[i] = term.At(sizes[i]) / scale[i];
    for (const Column& earlier : basis) column -= earlier * (earlier * column).sum();
    const double length = std::sqrt((column * column).sum());
    const Column& unit = basis.emplace_back(column / length);
    const double along = (rest * unit).sum();
    rest -= unit * along;
    factor = along / length;
  }
  const double share = factor * order.At(sizes.max()) / scale[sizes.size() - 1];
  // The leading term's share has to lie between these limits. The lower one depends on the order.
  constexpr double kLeastUnnamedShare = 0.7;
  constexpr double kLeastLogShare = 0.25;
  constexpr double kLeastPowerShare = 0.1;
  constexpr double kMostShare = 1.6;
  const double least = std::ranges::count(kNamed, order) == 0 ? kLeastUnnamedShare
                       : order.logs > 0                       ? kLeastLogShare
                                                              : kLeastPowerShare;
  if (!(share > least && share < kMostShare)) return {order};
  // Terms with logarithms can also be bent to fit a count per item that falls and levels off.
  const auto per_power = [&](size_t at) { return amounts[at] / std::pow(sizes[at], order.power); };
  if (order.logs > 1 && per_power(sizes.size() - 1) <= per_power(0)) return {order};
  return {order, std::sqrt((rest * rest).sum() / static_cast<double>(sizes.size() - terms.size())),
          share};
}

// Finds the best-fitting power by a coarse and then a fine grid search. There is no fit if that is
// close to a named order, or if a named order's logarithm could be mistaken for it.
Fit OtherPower(const Column& sizes, const Column& amounts) {
  constexpr double kCoarseStep = 0.05;
  constexpr double kFineStep = 0.001;
  constexpr int kStepsEachWay = 80;
  constexpr double kCoarseMiddle = 4.1;  // The coarse grid runs from 0.1 to 8.1.
  constexpr double kSnapToHalf = 0.03;   // A power this near a multiple of 0.5 is rounded to it.
  constexpr double kNearNamed = 0.045;
  constexpr double kMostPowerOfLogs = 0.3;  // Logarithms can look like this much extra power.
  Fit best;
  for (const double step : {kCoarseStep, kFineStep}) {
    const double middle = best.order.power == 0 ? kCoarseMiddle : best.order.power;
    for (int steps = -kStepsEachWay; steps <= kStepsEachWay; ++steps) {
      const Fit fit = FitTo(sizes, amounts, TermsOf({middle + steps * step}));
      if (fit.error < best.error) best = fit;
    }
  }
  double& power = best.order.power;
  const double halves = std::round(2 * power) / 2;
  power = std::abs(power - halves) < kSnapToHalf ? halves : std::round(100 * power) / 100;
  const auto near = [&](Order named) {
    const double above = best.order.power - named.power;
    return above > -kNearNamed && above < (named.logs > 0 ? kMostPowerOfLogs : kNearNamed);
  };
  return std::ranges::any_of(kNamed, near) ? Fit() : best;
}

// The lowest named order that fits nearly as well as the best one, or another power if that fits
// far better. `tolerance` is the largest error that a named order may have.
std::optional<Fit> LowestFit(const Column& sizes, const Column& amounts, double tolerance) {
  constexpr double kMostMinorShare = 0.8;
  // An unnamed power needs an error under kUnnamedFit. The best named order's error must be
  // kUnnamedAdvantage times as large, and above kExactFit.
  constexpr double kUnnamedFit = kCloseFit / 2;
  constexpr double kUnnamedAdvantage = 4;
  constexpr double kExactFit = kCloseFit / 10;
  // These are multiples of the best fit's error.
  constexpr double kPlausibleFactor = 3;
  constexpr double kAcceptedFactor = 1.5;
  std::vector<Fit> fits;
  fits.reserve(kNamed.size());
  for (const Order order : kNamed) {
    Fit& fit = fits.emplace_back(FitTo(sizes, amounts, TermsOf(order)));
    if (order != Order{2}) continue;
    // A quadratic term may also be a minor one, beside the n log n of a sort or a search.
    const Fit small = FitTo(sizes, amounts, {{1}, {1, 1}, order});
    if (small.share < kMostMinorShare && small.error < fit.error) fit = small;
  }
  const double best = std::ranges::min(fits, {}, &Fit::error).error;
  if (const Fit other = OtherPower(sizes, amounts);
      other.error < kUnnamedFit && best > std::max(kUnnamedAdvantage * other.error, kExactFit))
    return other;

  // The lowest plausible order is accepted if it fits nearly as well as the best. If it fits
  // somewhat worse, it can be neither accepted nor ruled out.
  const auto plausible = [&](const Fit& fit) {
    return fit.error <= std::max(kCloseFit, kPlausibleFactor * best);
  };
  const Fit& lowest = *std::ranges::find_if(fits, plausible);
  if (lowest.error > std::clamp(kAcceptedFactor * best, kCloseFit, tolerance)) return std::nullopt;
  return lowest;
}

// The slope of the last step, or of the one that is `back` steps before it.
double LastSlope(const Series& series, size_t back = 0) {
  return Slope(series, series.sizes.size() - 2 - back, series.sizes.size() - 1 - back);
}

// Exponential growth shows as a log-log slope that is high, and keeps rising.
bool IsExponential(const Series& series) {
  constexpr double kLeastLastSlope = 4;
  constexpr double kLeastLastRise = 1.2;
  constexpr double kLeastPreviousSlope = 2;
  constexpr double kLeastPreviousRise = 1.15;
  if (series.sizes.size() < kLeastPoints) return false;
  const auto slope = [&](size_t back) { return LastSlope(series, back); };
  return slope(0) > kLeastLastSlope && slope(0) > kLeastLastRise * slope(1) &&
         slope(1) > std::max(kLeastPreviousSlope, kLeastPreviousRise * slope(2));
}

// Drops tiny sizes, and keeps only the powers of two if there are enough of them. The cost of code
// that halves or pads its input is smooth only from one power of two to the next.
Series SmoothPart(const Series& series) {
  constexpr uint64_t kLeastSize = 4;
  const auto doubled = [](uint64_t size) {
    return size >= kLeastSize && std::has_single_bit(size);
  };
  const bool enough = std::ranges::count_if(series.sizes, doubled) >= ptrdiff_t{kLeastPoints};
  Series smooth;
  for (size_t i = 0; i < series.sizes.size(); ++i) {
    if (enough ? !doubled(series.sizes[i]) : series.sizes[i] < kLeastSize) continue;
    smooth.sizes.push_back(series.sizes[i]);
    smooth.amounts.push_back(series.amounts[i]);
  }
  return smooth;
}

// Fits the largest sizes, since small ones have jumps where a library changes its method. If
// nothing fits, it tries ever fewer sizes, which then have to fit closely.
std::optional<Fit> FitLargeSizes(const Series& series) {
  const std::vector<double> sizes(series.sizes.begin(), series.sizes.end());
  const size_t count = sizes.size();
  constexpr size_t kMostSizesPerPoint = 3;  // At least a third of the sizes are fitted.
  const size_t most = std::min(count, std::max(kUsualPoints, count / 2));
  for (size_t points = most; points >= std::max(kLeastPoints, count / kMostSizesPerPoint);
       --points) {
    const std::optional<Fit> fit =
        LowestFit({&sizes[count - points], points}, {&series.amounts[count - points], points},
                  points == most ? kLooseFit : kCloseFit);
    if (fit) return fit;
  }
  return std::nullopt;
}

// The count divided by the order, at the last size or `back` steps before it.
double Constant(const Series& series, Order order, size_t back) {
  const size_t at = series.sizes.size() - 1 - back;
  return (series.amounts[at] + kCountSlack) / order.At(static_cast<double>(series.sizes[at]));
}

// The relative rise of that constant over one step.
double Gain(const Series& series, Order order, size_t back) {
  return Constant(series, order, back) / Constant(series, order, back + 1) - 1;
}

// Whether the count gains on a power in each of the last steps, with no sign of levelling off.
bool Creeps(const Series& series, Order power) {
  for (size_t back = 0; back < kLastSteps; ++back) {
    if (Gain(series, power, back) < kLeastCreep) return false;
  }
  return Gain(series, power, 0) > Gain(series, power, kLastSteps - 1) / 2;
}

// Whether a fitted logarithm may really be log log n. A logarithm adds the same amount to the count
// per item with every doubling, whereas log log n adds little, and less each time.
bool MayBeLogLog(const Series& series, const Fit& fit) {
  const Order power = {fit.order.power};
  const auto added = [&](size_t back) {
    return Constant(series, power, back) - Constant(series, power, back + 1);
  };
  double sum = added(0);
  bool shrinks = true;
  for (size_t back = 1; back < kLastSteps; ++back) {
    sum += added(back);
    shrinks &= added(back - 1) < added(back);
  }
  return fit.share < kPlainLogShare && (shrinks || sum / kLastSteps < kLeastPerLevel);
}

bool SlopeIsRising(const Series& series) {
  return series.sizes.size() > 3 && LastSlope(series) > LastSlope(series, 1) + kSlopeTolerance &&
         LastSlope(series, 1) > LastSlope(series, 2);
}

// No order fits if the slope has risen past it, and is still rising.
std::optional<Fit> FitOrder(const Series& series) {
  if (IsExponential(series)) return Fit{kExponential};
  const Series smooth = SmoothPart(series);
  const std::optional<Fit> fit = FitLargeSizes(smooth);
  if (fit && SlopeIsRising(smooth) && Gain(smooth, fit->order, 0) > kSlopeTolerance)
    return std::nullopt;
  return fit;
}

}  // namespace

std::string FormatOrder(const std::optional<Order>& order, const std::string& size_name) {
  if (!order) return "unclear";
  if (order == kExponential) return "exponential";
  const auto raised = [](const std::string& base, double exponent) {
    return exponent == 1 ? base : absl::StrCat(base, "^", exponent);
  };
  const std::string logs = order->logs == 0 ? "" : raised("log", order->logs) + " " + size_name;
  if (order->power == 0) return logs.empty() ? "1" : logs;
  return raised(size_name, order->power) + (logs.empty() ? "" : " ") + logs;
}

std::vector<double> Series::ValuesAt(size_t index) const {
  std::vector<double> values = {static_cast<double>(sizes[index])};
  for (const std::vector<double>& quantity : quantities) values.push_back(quantity[index]);
  return values;
}

double Slope(const Series& series, size_t from, size_t to) {
  return std::log((series.amounts[to] + kCountSlack) / (series.amounts[from] + kCountSlack)) /
         std::log(static_cast<double>(series.sizes[to]) / static_cast<double>(series.sizes[from]));
}

bool MayStillRise(const Series& series) {
  const std::optional<Fit> fit = FitOrder(series);
  if (!fit) return SlopeIsRising(SmoothPart(series));
  // A loose fit of a power such as n^1.5 may only be the way from one whole power to the next.
  return fit->error > kCloseFit && fit->order.power != std::floor(fit->order.power);
}

std::optional<Order> NearestOrder(const Series& series) {
  const std::optional<Fit> fit = FitOrder(series);
  return fit ? std::optional(fit->order) : std::nullopt;
}

std::optional<Order> OrderOf(const Series& series) {
  const std::optional<Fit> fit = FitOrder(series);
  if (!fit) return std::nullopt;
  if (fit->order == kExponential) return kExponential;
  const Series smooth = SmoothPart(series);
  const bool doubtful = fit->order.logs == 0 ? Creeps(smooth, fit->order)
                                             : fit->order.power > 0 && MayBeLogLog(smooth, *fit);
  return doubtful ? std::nullopt : std::optional(fit->order);
}

}  // namespace algorace
