#include "algorace/rank/contention.h"

#include <algorithm>
#include <optional>

namespace algorace {
namespace {

// Other processes do no harm while they use less than this share of the cores.
constexpr double kHarmlessLoad = 0.15;

// How long a race waits for the load to pass.
constexpr size_t kMostRetakenRounds = 200;
constexpr double kMostRetakenSeconds = 2;

}  // namespace

std::map<size_t, Sample> Contention::Take(const Sampler& sampler, const Round& round) {
  while (true) {
    const double start = Now();
    std::map<size_t, Sample> samples = sampler(round);
    const auto failed = [](const auto& taken) { return static_cast<bool>(taken.second.failure); };
    if (std::ranges::any_of(samples, failed) || !Bound(samples)) return samples;
    retaken_seconds_ += Now() - start;
    if (++retaken_rounds_ > kMostRetakenRounds || retaken_seconds_ > kMostRetakenSeconds)
      return samples;
  }
}

bool Contention::Bound(std::map<size_t, Sample>& samples) const {
  std::optional<double> others;
  bool starved = false;
  for (auto& [side, sample] : samples) {
    Amounts& amounts = sample.amounts;
    if (!amounts.contains(Metric::kTime)) continue;
    const double time = amounts[Metric::kLeastTime] = amounts[Metric::kTime];
    const double cpu_time = amounts[Metric::kParallelCpuTime];
    if (cpu_time == 0 || cores_ < 2) continue;
    if (!others) others = other_cores_();
    const bool had_a_core_to_spare = cpu_time / time + 1 <= cores_ - *others;
    if (*others < kHarmlessLoad * cores_ || had_a_core_to_spare) continue;
    amounts[Metric::kLeastTime] = std::min(time, cpu_time / cores_);
    starved = true;
  }
  return starved;
}

}  // namespace algorace
