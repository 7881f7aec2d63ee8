#include "algorace/measure/contention.h"

#include <algorithm>
#include <optional>

namespace algorace {
namespace {

// Other processes do no harm while they use less than this share of the cores.
constexpr double kHarmlessLoad = 0.15;

// A race stops repeating rounds once it has passed either of these limits.
constexpr size_t kMostRetakenRounds = 200;
constexpr double kMostRetakenSeconds = 2;

}  // namespace

Samples Uncontended::Take(const Round& round) {
  while (true) {
    const double start = Now();
    Samples samples = inner().Take(round);
    const auto failed = [](const auto& taken) { return static_cast<bool>(taken.second.failure); };
    if (std::ranges::any_of(samples, failed) || !SetLeastTimes(samples)) return samples;
    contention_->retaken_seconds += Now() - start;
    if (++contention_->retaken_rounds > kMostRetakenRounds ||
        contention_->retaken_seconds > kMostRetakenSeconds)
      return samples;
  }
}

bool Uncontended::SetLeastTimes(Samples& samples) const {
  const double cores = contention_->load->cores();
  std::optional<double> others;
  bool starved = false;
  for (auto& [side, sample] : samples) {
    Amounts& amounts = sample.amounts;
    if (!amounts.contains(Metric::kTime)) continue;
    const double time = amounts[Metric::kLeastTime] = amounts[Metric::kTime];
    const double cpu_time = amounts[Metric::kParallelCpuTime];
    // Only a side with several threads, on a machine with several cores, can lack cores.
    if (cpu_time == 0 || cores < 2) continue;
    if (!others) others = contention_->load->OtherCores();
    const bool had_a_core_to_spare = cpu_time / time + 1 <= cores - *others;
    if (*others < kHarmlessLoad * cores || had_a_core_to_spare) continue;
    amounts[Metric::kLeastTime] = std::min(time, cpu_time / cores);
    starved = true;
  }
  return starved;
}

}  // namespace algorace
