#include "algorace/decide/counting.h"

#include <algorithm>

#include "algorace/decide/after_others.h"
#include "algorace/decide/timing.h"
#include "algorace/subjects/count/dump.h"

namespace algorace {
namespace {

// Differences up to these sizes pass, whatever their ratio.
constexpr double kNoiseBytes = 1 << 20;
constexpr double kNoiseAllocations = 0.05;  // Per iteration, as from one growing vector.

// An amount is reproducible if its samples differ by at most these shares: between the two sides if
// there is only one round, and within each side if there are more.
constexpr double kOneRoundTolerance = 0.001;
constexpr double kRepeatTolerance = 0.005;

// An amount that the first test leaves undecided is tested again on this many times the samples.
constexpr size_t kSecondTestFactor = 4;

// For the progress estimate, counting is expected to take this many seconds plus this many times
// the first timed round.
constexpr double kCountingStartSeconds = 2;
constexpr double kCountingOverTimedRound = 10;

// Whether the samples show that an amount is reproducible. A single round shows that only if both
// sides are nearly equal.
bool Repeats(const PairedSamples& samples, double noise) {
  const auto close = [&](const std::vector<double>& amounts, double share) {
    const auto [least, most] = std::ranges::minmax(amounts);
    return most - least <= std::max(noise, share * most);
  };
  if (samples.size() == 1) return close({samples.base[0], samples.head[0]}, kOneRoundTolerance);
  return close(samples.base, kRepeatTolerance) && close(samples.head, kRepeatTolerance);
}

// The verdict on one amount so far. A difference within `noise` passes, whatever its ratio. `slack`
// is a factor by which the true ratio may differ from that of the samples.
Change JudgeAmount(const PairedSamples& samples, const Criteria& criteria, double noise,
                   double slack = 1) {
  PairedSamples positive = samples;
  for (auto* side : {&positive.base, &positive.head}) {
    for (double& amount : *side) amount = std::max(amount, kAmountForZero);
  }
  const double limit = std::max(criteria.limit, 1 + noise / Median(positive.base));
  // Only the lower end can raise a false alarm, so a two-sided interval gets twice the error rate.
  Estimate ratio = UnpairedRatioInterval(positive.head, positive.base, 2 * criteria.error_rate);
  const bool tested = ratio.bounded();
  if (!tested && Repeats(samples, noise)) {
    ratio.low = std::ranges::min(positive.head) / std::ranges::max(positive.base);
    ratio.high = std::ranges::max(positive.head) / std::ranges::min(positive.base);
  }
  ratio = {ratio.value, ratio.low * std::min(slack, 1.0), ratio.high * std::max(slack, 1.0)};

  Change change = MakeChange(samples, ratio, limit);
  if (!tested && change.verdict == Verdict::kSlower) change.verdict = Verdict::kInconclusive;
  change.head = Median(samples.head);
  if (change.base == 0 && change.head > 0) change.ratio = Change().ratio;
  return change;
}

std::optional<Change> JudgeMemory(const PairedSamples& samples, const Criteria& criteria,
                                  double noise) {
  if (samples.size() == 0) return std::nullopt;
  Change change = JudgeAmount(samples, criteria, noise);
  if (change.verdict == Verdict::kSlower) change.verdict = Verdict::kHeavier;
  if (change.verdict == Verdict::kFaster) change.verdict = Verdict::kLighter;
  return change;
}

// A lower bound on the share of a side's counted instructions that is not measuring overhead.
double OwnShare(const Side& side) {
  const double all = side.Of(Metric::kInstructions).back() * side.Of(Metric::kIterations).back();
  return std::max(all - kMostOverhead, 1.0) / all;
}

}  // namespace

CountJudgement JudgeCounts(const SampleTable& table, const Metrics& metrics,
                           const Criteria& criteria) {
  const std::string& known = table[table[kHead].uncountable.empty() ? kBase : kHead].uncountable;
  const CountDoubt doubt = known.empty() ? DoubtCounts(table) : CountDoubt{known};
  if (doubt.next) return {.next = doubt.next};
  const std::string& uncountable = doubt.uncountable;
  CountJudgement counts;
  // The Mann-Whitney test is not sequential, so each look at the samples can err. There are at most
  // two, which share the error rate: one as soon as there are enough samples to show a rise, and a
  // later one for a count that varies.
  const Criteria each = {criteria.limit, criteria.error_rate / 2};
  const size_t first = MannWhitneyMinimum(each.error_rate);
  // A metric's samples, cut to the size of the latest look that they have reached.
  const auto tested = [&](Metric metric, Stage stage = Stage::kShort) {
    PairedSamples samples = PairsOf(table, metric, stage);
    const size_t size =
        std::min(samples.size(),
                 samples.size() < kSecondTestFactor * first ? first : kSecondTestFactor * first);
    for (auto* side : {&samples.base, &samples.head}) side->resize(size);
    return samples;
  };
  const PairedSamples instructions = tested(Metric::kInstructions);
  if (!uncountable.empty()) {
    counts.note = "no verdict by counts: " + uncountable;
  } else if (instructions.size() > 0) {
    if (metrics.instructions)
      counts.instructions =
          JudgeAmount(instructions, each, 0, OwnShare(table[kHead]) / OwnShare(table[kBase]));
    if (metrics.memory)
      counts.allocations = JudgeMemory(tested(Metric::kAllocations), each, kNoiseAllocations);
  }
  if (metrics.memory)
    counts.peak_bytes =
        JudgeMemory(tested(Metric::kPeakBytes, Stage::kPeakMemory), each, kNoiseBytes);

  const auto open = [&](bool wanted, const std::optional<Change>& change) {
    return wanted && (!change || (change->verdict == Verdict::kInconclusive &&
                                  change->samples < kSecondTestFactor * first));
  };
  const auto priority = [&](const std::optional<Change>& change) -> size_t {
    return change && change->samples >= first ? 2 : 1;
  };
  const double ahead =
      kCountingStartSeconds + kCountingOverTimedRound * table[kBase].Of(Metric::kRoundSeconds)[0];
  if (uncountable.empty() && (open(metrics.instructions, counts.instructions) ||
                              open(metrics.memory, counts.allocations))) {
    counts.next = {{.counted = true},
                   1,
                   priority(metrics.instructions ? counts.instructions : counts.allocations),
                   ahead};
  } else if (open(metrics.memory, counts.peak_bytes)) {
    counts.next = {{Stage::kPeakMemory, kFullLengthSeconds}, 1, priority(counts.peak_bytes), ahead};
  }
  return counts;
}

}  // namespace algorace
