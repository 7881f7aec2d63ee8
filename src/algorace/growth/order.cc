#include "algorace/growth/order.h"

#include <algorithm>
#include <array>
#include <bit>
#include <valarray>

#include "absl/strings/str_cat.h"

namespace algorace {
namespace {

using Column = std::valarray<double>;

constexpr double kSlack = 30;  // So many instructions or bytes are noise, however few there are.
constexpr size_t kLeastPoints = 5;
constexpr size_t kLastSteps = kLeastPoints - 1;
constexpr size_t kUsualPoints = 8;
constexpr double kCloseFit = 0.01;  // These are relative errors.
constexpr double kLooseFit = 0.06;

// A slope that changes by more than this from one size to the next is still moving.
constexpr double kSlopeTolerance = 0.03;

// A logarithm's term that is less of the count than this may as well be log log n. It is taken for
// one unless each doubling adds at least this many instructions per item, as a level of a tree
// does.
constexpr double kPlainLogShare = 0.5;
constexpr double kLeastPerLevel = 2;

// A count that gains this much on its order with every doubling does not follow that order.
constexpr double kLeastCreep = 0.005;

constexpr std::array<Order, 10> kNamed = {
    {{0}, {0, 1}, {0.5}, {1}, {1, 1}, {1, 2}, {1.5}, {2}, {2, 1}, {3}}};

// The terms that are fitted with an order, and last the order itself.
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
  double share = 0;  // Of its own term, in the count at the largest size.
};

// By least squares of the relative errors. There is no fit unless the order's own term matters at
// the largest size, and is not mostly cancelled by the lower ones.
Fit FitTo(const Column& sizes, const Column& amounts, const std::vector<Order>& terms) {
  const Column scale = amounts + kSlack;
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
  const double least = std::ranges::count(kNamed, order) == 0 ? 0.7 : order.logs > 0 ? 0.25 : 0.1;
  if (!(share > least && share < 1.6)) return {order};
  return {order, std::sqrt((rest * rest).sum() / static_cast<double>(sizes.size() - terms.size())),
          share};
}

// A power that is no named one, and that no logarithm passes for.
Fit OtherPower(const Column& sizes, const Column& amounts) {
  Fit best;
  for (const double step : {0.05, 0.001}) {
    const double middle = best.order.power == 0 ? 4.1 : best.order.power;
    for (int steps = -80; steps <= 80; ++steps) {
      const Fit fit = FitTo(sizes, amounts, TermsOf({middle + steps * step}));
      if (fit.error < best.error) best = fit;
    }
  }
  double& power = best.order.power;
  const double halves = std::round(2 * power) / 2;
  power = std::abs(power - halves) < 0.03 ? halves : std::round(100 * power) / 100;
  const auto near = [&](Order named) {
    const double above = best.order.power - named.power;
    return above > -0.045 && above < (named.logs > 0 ? 0.3 : 0.045);
  };
  return std::ranges::any_of(kNamed, near) ? Fit() : best;
}

std::optional<Fit> LowestFit(const Column& sizes, const Column& amounts, double tolerance) {
  std::vector<Fit> fits;
  fits.reserve(kNamed.size());
  for (const Order order : kNamed) {
    Fit& fit = fits.emplace_back(FitTo(sizes, amounts, TermsOf(order)));
    if (order != Order{2}) continue;
    const Fit small = FitTo(sizes, amounts, {{1}, {1, 1}, order});  // As beside a sort or a search.
    if (small.share < 0.8 && small.error < fit.error) fit = small;
  }
  const double best = std::ranges::min(fits, {}, &Fit::error).error;
  if (const Fit other = OtherPower(sizes, amounts);
      other.error < kCloseFit / 2 && best > std::max(4 * other.error, kCloseFit / 10))
    return other;

  // One that fits nearly as well as the best is taken, and one that is a little worse leaves doubt.
  const auto plausible = [&](const Fit& fit) { return fit.error <= std::max(kCloseFit, 3 * best); };
  const Fit& lowest = *std::ranges::find_if(fits, plausible);
  if (lowest.error > std::clamp(1.5 * best, kCloseFit, tolerance)) return std::nullopt;
  return lowest;
}

// The slope of the last step, or of the one that is `back` steps before it.
double LastSlope(const Series& series, size_t back = 0) {
  return Slope(series, series.sizes.size() - 2 - back, series.sizes.size() - 1 - back);
}

// Then the power that it seems to have is high, and keeps rising.
bool IsExponential(const Series& series) {
  if (series.sizes.size() < kLeastPoints) return false;
  const auto slope = [&](size_t back) { return LastSlope(series, back); };
  return slope(0) > 4 && slope(0) > 1.2 * slope(1) && slope(1) > std::max(2.0, 1.15 * slope(2));
}

// Code that halves or pads its input is smooth only from one power of two to the next.
Series SmoothPart(const Series& series) {
  const auto doubled = [](uint64_t size) { return size >= 4 && std::has_single_bit(size); };
  const bool enough = std::ranges::count_if(series.sizes, doubled) >= ptrdiff_t{kLeastPoints};
  Series smooth;
  for (size_t i = 0; i < series.sizes.size(); ++i) {
    if (enough ? !doubled(series.sizes[i]) : series.sizes[i] < 4) continue;
    smooth.sizes.push_back(series.sizes[i]);
    smooth.amounts.push_back(series.amounts[i]);
  }
  return smooth;
}

// Small sizes have steps where a library changes its method, so the large ones are trusted. Fewer
// of them have to fit closely.
std::optional<Fit> FitLargeSizes(const Series& series) {
  const std::vector<double> sizes(series.sizes.begin(), series.sizes.end());
  const size_t count = sizes.size();
  const size_t most = std::min(count, std::max(kUsualPoints, count / 2));
  for (size_t points = most; points >= std::max(kLeastPoints, count / 3); --points) {
    const std::optional<Fit> fit =
        LowestFit({&sizes[count - points], points}, {&series.amounts[count - points], points},
                  points == most ? kLooseFit : kCloseFit);
    if (fit) return fit;
  }
  return std::nullopt;
}

// The count over the order at the last size, or at the one that is `back` steps before it.
double Constant(const Series& series, Order order, size_t back) {
  const size_t at = series.sizes.size() - 1 - back;
  return (series.amounts[at] + kSlack) / order.At(static_cast<double>(series.sizes[at]));
}

// By what share the count gains on the order in a step.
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

// A logarithm adds the same to the count per item with every doubling. Log log n adds little, and
// ever less.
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

std::string Spell(const std::optional<Order>& order) {
  if (!order) return "unclear";
  if (order == kExponential) return "exponential";
  const auto raised = [](const char* base, double exponent) {
    return exponent == 1 ? base : absl::StrCat(base, "^", exponent);
  };
  const std::string logs = order->logs == 0 ? "" : raised("log", order->logs) + " n";
  if (order->power == 0) return logs.empty() ? "1" : logs;
  return raised("n", order->power) + (logs.empty() ? "" : " ") + logs;
}

double Slope(const Series& series, size_t from, size_t to) {
  return std::log((series.amounts[to] + kSlack) / (series.amounts[from] + kSlack)) /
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
