#include "algorace/gate/layouts.h"

#include <cmath>

#include "absl/strings/str_format.h"
#include "algorace/gate/timing.h"

namespace algorace {
namespace {

constexpr double kMostByPlacement = 1.3;
constexpr size_t kLeastLayouts = 12;
constexpr size_t kMostLayouts = 80;
constexpr double kLayoutOdds = 200;
constexpr size_t kRoundsToDoubt = 40;  // Placement can also keep a ratio near the threshold.

// Whether a mean ratio bears out the `expected` one: it is on the same side of `limit`, and far
// likelier from that than from a point on the other side. At a threshold of 3%, that point is 5%
// for a pass and 1% for a failure. `error` is the standard error of the mean's logarithm. This is
// Wald's sequential test. It would never end for a mean that is far from both points.
bool BearsOut(double mean, double error, double expected, double limit) {
  const bool over = expected > limit;
  const double from_other = std::log(mean / std::pow(limit, over ? 1.0 / 3 : 5.0 / 3));
  const double from_expected = std::log(mean / expected);
  const double lead = from_other * from_other - from_expected * from_expected;
  return (mean > limit) == over &&
         (lead >= 2 * std::log(kLayoutOdds) * error * error || std::abs(from_other) >= 4 * error);
}

// Relinked rounds are short, unless that would miss a part of the slowdown.
Request MoreLayouts(const SampleTable& table, const Change& change, double limit) {
  if (change.raw_plain.size() == 0) return More(table, Stage::kPlain, kPlainSeconds);
  const double extra = GeometricMean(Ratios(change.raw_plain.head, change.raw_plain.base)) /
                       Middle(Ratios(change.raw.head, change.raw.base));
  return More(table, Stage::kRelinked,
              extra > std::pow(limit, 2.0 / 3) ? kPlainSeconds : 2 * kShortSeconds);
}

}  // namespace

std::optional<Request> JudgeLayouts(const SampleTable& table, const Stakes& stakes,
                                    Finding& finding, const std::optional<Request>& next) {
  Change& change = *finding.time;
  const Estimate built = change.ratio;
  const bool slower = change.verdict == Verdict::kSlower && built.low > stakes.limit;
  const bool stuck =
      change.verdict == Verdict::kInconclusive && built.low > 1 && change.samples >= kRoundsToDoubt;
  if (!(slower || stuck) || built.value > kMostByPlacement) return next;
  if (table[kHead].Lacks(Stage::kRelinked)) return next;

  change.raw_relinked = RawOf(table, Metric::kTime, Stage::kRelinked);
  const std::vector<double> ratios = Ratios(change.raw_relinked.head, change.raw_relinked.base);
  if (ratios.size() >= kLeastLayouts) {
    const double mean = GeometricMean(ratios);
    const double error = DeviationBound(ratios) / std::sqrt(ratios.size());
    const double margin = 3 * error;
    const std::string seen = absl::StrFormat("%.3f over %d shuffled links", mean, ratios.size());
    if (BearsOut(mean, error, 1, stakes.limit) && std::log(built.value / mean) > margin) {
      finding.Note(
          absl::StrFormat("the code only moved: %.3f as built, but %s", built.value, seen));
      change.verdict = Verdict::kUnchanged;
      change.ratio = {mean, mean / std::exp(margin), mean * std::exp(margin)};
      change.head = change.base * mean;
      change.samples = ratios.size();
      return std::nullopt;
    }
    if (BearsOut(mean, error, std::max(built.value, stakes.limit * stakes.limit), stakes.limit) ||
        ratios.size() >= kMostLayouts) {
      finding.Note(seen);
      if (mean <= stakes.limit) change.verdict = Verdict::kInconclusive;
      return next;
    }
  }
  change.verdict = Verdict::kInconclusive;
  return MoreLayouts(table, change, stakes.limit);
}

}  // namespace algorace
