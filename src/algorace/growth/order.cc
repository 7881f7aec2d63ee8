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
constexpr size_t kUsualPoints = 8;
constexpr double kCloseFit = 0.01;  // These are relative errors.
constexpr double kLooseFit = 0.06;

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

std::optional<Order> LowestFit(const Column& sizes, const Column& amounts, double tolerance) {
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
    return other.order;

  // One that fits nearly as well as the best is taken, and one that is a little worse leaves doubt.
  const auto plausible = [&](const Fit& fit) { return fit.error <= std::max(kCloseFit, 3 * best); };
  const Fit& lowest = *std::ranges::find_if(fits, plausible);
  if (lowest.error > std::clamp(1.5 * best, kCloseFit, tolerance)) return std::nullopt;
  return lowest.order;
}

// Then the power that it seems to have is high, and keeps rising.
bool IsExponential(const Series& series) {
  if (series.sizes.size() < kLeastPoints) return false;
  const auto slope = [&](size_t back) {
    return Slope(series, series.sizes.size() - 2 - back, series.sizes.size() - 1 - back);
  };
  return slope(0) > 4 && slope(0) > 1.2 * slope(1) && slope(1) > std::max(2.0, 1.15 * slope(2));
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

std::optional<Order> OrderOf(const Series& series) {
  if (IsExponential(series)) return kExponential;

  // Code that halves or pads its input is smooth only from one power of two to the next.
  const auto doubled = [](uint64_t size) { return size >= 4 && std::has_single_bit(size); };
  const bool enough = std::ranges::count_if(series.sizes, doubled) >= ptrdiff_t{kLeastPoints};
  std::vector<double> sizes;
  std::vector<double> amounts;
  for (size_t i = 0; i < series.sizes.size(); ++i) {
    if (enough ? !doubled(series.sizes[i]) : series.sizes[i] < 4) continue;
    sizes.push_back(static_cast<double>(series.sizes[i]));
    amounts.push_back(series.amounts[i]);
  }

  // Small sizes have steps where a library changes its method, so the large ones are trusted. Fewer
  // of them have to fit closely.
  const size_t count = sizes.size();
  const size_t most = std::min(count, std::max(kUsualPoints, count / 2));
  for (size_t points = most; points >= std::max(kLeastPoints, count / 3); --points) {
    const std::optional<Order> order =
        LowestFit({&sizes[count - points], points}, {&amounts[count - points], points},
                  points == most ? kLooseFit : kCloseFit);
    if (order) return order;
  }
  return std::nullopt;
}

}  // namespace algorace
