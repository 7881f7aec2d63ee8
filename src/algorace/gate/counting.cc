#include "algorace/gate/counting.h"

#include <algorithm>
#include <cmath>

namespace algorace {
namespace {

constexpr double kNoiseBytes = 1 << 20;
constexpr double kNoiseAllocations = 0.05;  // Per iteration, as from one growing vector.

// Whether the samples show that an amount repeats. One pair does that by being equal.
bool Repeats(const Paired& samples, double noise) {
  const auto close = [&](const std::vector<double>& amounts, double share) {
    const auto [least, most] = std::ranges::minmax(amounts);
    return most - least <= std::max(noise, share * most);
  };
  if (samples.size() == 1) return close({samples.base[0], samples.head[0]}, 0.001);
  return close(samples.base, 0.005) && close(samples.head, 0.005);
}

Change WeighMemory(const Paired& samples, const Stakes& stakes, double noise) {
  Change change = Weigh(samples, stakes, noise);
  if (change.verdict == Verdict::kSlower) change.verdict = Verdict::kHeavier;
  if (change.verdict == Verdict::kFaster) change.verdict = Verdict::kLighter;
  return change;
}

double Each(const Count& count, double overhead) {
  return std::max(count.instructions - overhead, 1.0) / count.iterations;
}

}  // namespace

Change Weigh(const Paired& samples, const Stakes& stakes, double noise, double slack) {
  Paired positive = samples;  // None at all counts as far less than the noise.
  for (auto* side : {&positive.base, &positive.head}) {
    for (double& amount : *side) amount = std::max(amount, noise / 1000);
  }
  const double limit = std::max(stakes.limit, 1 + noise / Median(positive.base).value);
  Estimate ratio = UnpairedRatio(positive.head, positive.base, 2 * stakes.error_rate);
  const bool tested = ratio.bounded();
  if (!tested && Repeats(samples, noise)) {
    ratio.low = std::ranges::min(positive.head) / std::ranges::max(positive.base);
    ratio.high = std::ranges::max(positive.head) / std::ranges::min(positive.base);
  }
  ratio = {ratio.value, ratio.low * std::min(slack, 1.0), ratio.high * std::max(slack, 1.0)};

  Change change = MakeChange(samples, ratio, limit);
  if (!tested && change.verdict == Verdict::kSlower) change.verdict = Verdict::kInconclusive;
  change.head = Median(samples.head).value;
  if (change.base == 0 && change.head > 0) change.ratio = Change().ratio;
  return change;
}

void CountChanges(Pairs& pairs, const Metrics& metrics, const Stakes& stakes, Finding& finding) {
  const size_t most = LeastUnpaired(stakes.error_rate);
  const auto open = [&](const std::optional<Change>& change) {
    return !change || (change->verdict == Verdict::kInconclusive && change->samples < most);
  };
  Paired instructions;
  Paired allocations;
  while ((metrics.instructions && open(finding.instructions)) ||
         (metrics.memory && open(finding.allocations))) {
    const Pair pair = pairs.CountLoops();
    const Count& base = pair.base.count;
    const Count& head = pair.head.count;
    if (const std::string& blind = head.blind.empty() ? base.blind : head.blind; !blind.empty()) {
      finding.instructions = finding.allocations = std::nullopt;
      finding.Note("no verdict by counts: " + blind);
      break;
    }
    instructions.Add(Each(base, 0), Each(head, 0));
    allocations.Add(base.allocations / base.iterations, head.allocations / head.iterations);
    const double net = Each(head, Count::kMostOverhead) / Each(base, Count::kMostOverhead);
    if (metrics.instructions) {
      finding.instructions = Weigh(instructions, stakes, 0, net * Each(base, 0) / Each(head, 0));
    }
    if (metrics.memory) finding.allocations = WeighMemory(allocations, stakes, kNoiseAllocations);
  }
  for (Paired peaks; metrics.memory && open(finding.peak_bytes);) {
    const Pair pair = pairs.Time(kPlainSeconds);
    peaks.Add(pair.base.usage.peak_bytes, pair.head.usage.peak_bytes);
    finding.peak_bytes = WeighMemory(peaks, stakes, kNoiseBytes);
  }
}

}  // namespace algorace
