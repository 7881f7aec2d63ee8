#include "algorace/rank/steps.h"

#include <algorithm>
#include <array>

namespace algorace {
namespace {

// The problem's largest size is counted as well.
constexpr std::array<uint64_t, 4> kCountedSizes = {64, 512, 4096, 32768};
constexpr double kMostRise = 2;

double Rise(const Series& rates) { return rates.amounts.back() / rates.amounts.front(); }

}  // namespace

std::optional<Series> InstructionsPerStep(const Worker& worker, size_t variant, uint64_t seed) {
  const Problem& problem = worker.problem;
  const Callgrind callgrind(Callgrind::kEvenCosts);
  GrowthJob job = {.variant = variant, .seed = seed, .dumps = callgrind.folder(), .per_step = true};
  for (size_t own = 0; own < problem.workloads.size(); ++own) job.workloads.push_back(own);
  const uint64_t largest = std::ranges::max(problem.sizes);
  std::ranges::copy_if(kCountedSizes, std::back_inserter(job.sizes),
                       [&](uint64_t size) { return size < largest && Allows(problem, size); });
  job.sizes.push_back(largest);

  auto [all, fault] = worker.CountingInstructions(callgrind).CountGrowth(job);
  if (fault) throw Error("under Valgrind, " + problem.name + " " + Summary(fault->failure));
  std::erase_if(all, [](const Series& rates) { return rates.sizes.size() < 2; });
  if (all.empty()) return std::nullopt;
  return std::ranges::max(all, {}, Rise);
}

bool KeepsItsSteps(const Series& rates) { return Rise(rates) < kMostRise; }

}  // namespace algorace
