#include "algorace/race/steps.h"

#include <algorithm>

namespace algorace {
namespace {

constexpr double kItems = 64;  // Counts are exact, so a small pool will do.
constexpr double kMostSteps = 1e6;

// Instructions per declared step at one size, net of the empty loop: [variant][workload].
std::map<size_t, std::map<std::string, double>> CountAtSize(const Worker& worker,
                                                            const std::set<size_t>& variants,
                                                            uint64_t size, uint64_t seed) {
  const Problem& problem = worker.problem;
  std::vector<Slice> slices;  // In pairs: a variant, and the empty loop.
  std::vector<double> steps;
  for (size_t workload = 0; workload < problem.workloads.size(); ++workload) {
    const Cases cases = MakePool(problem, workload, size, Random(seed), kPoolCases, kItems);
    for (const size_t variant : variants) {
      double sum = 0;
      for (const Case& input : cases) sum += problem.variants[variant].steps(input);
      if (sum > kMostSteps) continue;
      steps.push_back(std::max(sum, 1.0));
      for (const size_t who : {variant, kNobody})
        slices.push_back({who, workload, size, cases.size()});
    }
  }
  std::vector<Amounts> counts = worker.Count(slices, seed);
  std::map<size_t, std::map<std::string, double>> rates;
  for (size_t i = 0; i < steps.size(); ++i) {
    const Slice& slice = slices[2 * i];
    const double net =
        counts[2 * i][Metric::kInstructions] - counts[2 * i + 1][Metric::kInstructions];
    rates[slice.variant][problem.workloads[slice.workload].name] = std::max(net, 1.0) / steps[i];
  }
  return rates;
}

}  // namespace

std::map<size_t, StepRates> CountSteps(const Worker& worker, std::set<size_t> variants,
                                       uint64_t seed, const Progress& progress) {
  const Problem& problem = worker.problem;
  const uint64_t largest = std::ranges::max(problem.sizes);
  const std::set<uint64_t> sizes = {64, 512, 4096, 32768, largest};
  std::map<size_t, std::map<std::string, StepRates>> series;
  std::map<size_t, StepRates> worst;
  double done = 0;
  for (const uint64_t size : sizes) {
    if (size > largest || !Allows(problem, size) || variants.empty()) continue;
    progress(done++ / static_cast<double>(sizes.size()), "counting " + problem.name);
    for (const auto& [variant, rates] : CountAtSize(worker, variants, size, seed)) {
      StepRates worst_here;
      for (const auto& [workload, rate] : rates) {
        StepRates& growth = series[variant]
                                .try_emplace(workload, StepRates{workload, size, size, rate})
                                .first->second;
        growth.last_size = size;
        growth.last = rate;
        if (growth.first_size == size) continue;
        if (growth.last * worst_here.first >= worst_here.last * growth.first) worst_here = growth;
      }
      if (worst_here.workload.empty()) continue;
      worst[variant] = worst_here;
      if (!worst_here.ok()) variants.erase(variant);  // The next size might never end.
    }
  }
  return worst;
}

}  // namespace algorace
