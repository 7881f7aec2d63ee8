#include "algorace/subjects/command/timer.h"

#include <algorithm>

namespace algorace {

Samples ProgramTimer::Take(const Round& asked) {
  constexpr double kLeastSeconds = 1e-6;  // Keeps ratios finite if the clock reads 0.
  Round round = asked;
  if (round.stage == Stage::kFullLength) round.sharing = std::max(round.sharing, Sharing::kInTurn);
  std::map<size_t, double> seconds;
  Samples samples;
  for (double runs = 1;; ++runs, std::ranges::reverse(round.order)) {
    for (const auto& [side, outcome] : RunOnce(round)) {
      Sample& sample = samples[side];
      sample.failure = outcome.failure;
      seconds[side] +=
          round.sharing == Sharing::kAtOnce ? outcome.usage.cpu_seconds : outcome.seconds;
      sample.amounts[Metric::kTime] = 1e9 * std::max(seconds[side], kLeastSeconds) / runs;
      if (IsParallel(side, outcome))
        sample.amounts[Metric::kParallelCpuTime] = 1e9 * outcome.usage.cpu_seconds;
      sample.amounts[Metric::kPeakBytes] =
          std::max(sample.amounts[Metric::kPeakBytes], outcome.usage.peak_bytes);
    }
    const auto ends = [&](size_t side) {
      return samples[side].failure || seconds[side] >= round.seconds;
    };
    if (std::ranges::any_of(round.order, ends)) return samples;
  }
}

}  // namespace algorace
