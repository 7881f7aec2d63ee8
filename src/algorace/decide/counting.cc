#include "algorace/decide/counting.h"

#include <algorithm>

#include "algorace/decide/after_others.h"
#include "algorace/decide/timing.h"
#include "algorace/subjects/count/dump.h"

namespace algorace {
namespace {

constexpr double kNoiseBytes = 1 << 20;
constexpr double kNoiseAllocations = 0.05;  // Per iteration, as from one growing vector.

// Whether the samples show that an amount repeats. One round does that by being equal.
bool Repeats(const PairedSamples& samples, double noise) {
  const auto close = [&](const std::vector<double>& amounts, double share) {
    const auto [least, most] = std::ranges::minmax(amounts);
    return most - least <= std::max(noise, share * most);
  };
  if (samples.size() == 1) return close({samples.base[0], samples.head[0]}, 0.001);
  return close(samples.base, 0.005) && close(samples.head, 0.005);
}

// The verdict on one amount so far. A difference within `noise` passes, whatever its ratio. `slack`
// is a factor by which the true ratio may differ from that of the samples.
Change Weigh(const PairedSamples& samples, const Criteria& criteria, double noise,
             double slack = 1) {
  PairedSamples positive = samples;
  for (auto* side : {&positive.base, &positive.head}) {
    for (double& amount : *side) amount = std::max(amount, kAllocationsForNone);
  }
  const double limit = std::max(criteria.limit, 1 + noise / Median(positive.base));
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

std::optional<Change> WeighMemory(const PairedSamples& samples, const Criteria& criteria,
                                  double noise) {
  if (samples.size() == 0) return std::nullopt;
  Change change = Weigh(samples, criteria, noise);
  if (change.verdict == Verdict::kSlower) change.verdict = Verdict::kHeavier;
  if (change.verdict == Verdict::kFaster) change.verdict = Verdict::kLighter;
  return change;
}

// The least share of a side's instructions that is the subject's own.
double OwnShare(const Side& side) {
  const double all = side.Of(Metric::kInstructions).back() * side.Of(Metric::kIterations).back();
  return std::max(all - kMostOverhead, 1.0) / all;
}

}  // namespace

CountJudgement JudgeCounts(const SampleTable& table, const Metrics& metrics,
                           const Criteria& criteria) {
  const std::string& known = table[table[kHead].blind.empty() ? kBase : kHead].blind;
  const CountDoubt doubt = known.empty() ? DoubtCounts(table) : CountDoubt{known};
  if (doubt.next) return {.next = doubt.next};
  const std::string& blind = doubt.blind;
  CountJudgement counts;
  // Each test is a chance to err, so there are two at most: as soon as one can show a rise, and
  // once more for a count that varies.
  const Criteria each = {criteria.limit, criteria.error_rate / 2};
  const size_t first = LeastUnpaired(each.error_rate);
  const auto tested = [&](Metric metric, Stage stage = Stage::kShort) {
    PairedSamples samples = PairsOf(table, metric, stage);
    const size_t size = std::min(samples.size(), samples.size() < 4 * first ? first : 4 * first);
    for (auto* side : {&samples.base, &samples.head}) side->resize(size);
    return samples;
  };
  const PairedSamples instructions = tested(Metric::kInstructions);
  if (!blind.empty()) {
    counts.note = "no verdict by counts: " + blind;
  } else if (instructions.size() > 0) {
    if (metrics.instructions)
      counts.instructions =
          Weigh(instructions, each, 0, OwnShare(table[kHead]) / OwnShare(table[kBase]));
    if (metrics.memory)
      counts.allocations = WeighMemory(tested(Metric::kAllocations), each, kNoiseAllocations);
  }
  if (metrics.memory)
    counts.peak_bytes = WeighMemory(tested(Metric::kPeakBytes, Stage::kWeighed), each, kNoiseBytes);

  const auto open = [&](bool wanted, const std::optional<Change>& change) {
    return wanted &&
           (!change || (change->verdict == Verdict::kInconclusive && change->samples < 4 * first));
  };
  const auto priority = [&](const std::optional<Change>& change) -> size_t {
    return change && change->samples >= first ? 2 : 1;
  };
  const double ahead = 2 + 10 * table[kBase].Of(Metric::kRoundSeconds)[0];
  if (blind.empty() && (open(metrics.instructions, counts.instructions) ||
                        open(metrics.memory, counts.allocations))) {
    counts.next = {{.counted = true},
                   1,
                   priority(metrics.instructions ? counts.instructions : counts.allocations),
                   ahead};
  } else if (open(metrics.memory, counts.peak_bytes)) {
    counts.next = {{Stage::kWeighed, kFullLengthSeconds}, 1, priority(counts.peak_bytes), ahead};
  }
  return counts;
}

}  // namespace algorace
