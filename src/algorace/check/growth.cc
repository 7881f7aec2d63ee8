#include "algorace/check/growth.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/str_cat.h"
#include "algorace/core/pool.h"
#include "algorace/os/terminal.h"
#include "algorace/suite/callgrind.h"

namespace algorace {
namespace {

constexpr size_t kPoolItems = 64;  // Counts are exact, so a small pool will do.
constexpr double kMostSteps = 1e6;

// Instructions per declared step at one size, net of the empty loop: [variant][workload].
std::map<size_t, std::map<std::string, double>> CountAtSize(const Problem& problem,
                                                            const std::set<size_t>& variants,
                                                            uint64_t size, uint64_t seed) {
  struct Cell {
    size_t variant;
    std::string workload;
    double steps;
  };
  std::vector<Cell> cells;
  std::vector<std::string> names;  // For each cell, its benchmark and its empty loop.
  for (size_t workload = 0; workload < problem.workloads().size(); ++workload) {
    const Pool pool = {&problem, workload, size, seed, kPoolItems};
    const Cases cases = pool.Make();
    for (const size_t variant : variants) {
      const Share share = ShareOf(problem, variant, cases);
      if (share.cases < cases.size() || share.steps > kMostSteps) continue;
      cells.push_back({variant, problem.workloads()[workload].name, std::max(share.steps, 1.0)});
      names.push_back(pool.BenchmarkName(problem.variants()[variant].name));
      names.push_back(pool.BenchmarkName(kEmptyLoop));
    }
  }
  if (cells.empty()) return {};
  const std::vector<Count> counts =
      CountOnce(OwnSuite({absl::StrCat("--size=", size), absl::StrCat("--seed=", seed),
                          absl::StrCat("--pool_items=", kPoolItems), "--empty_loop"}),
                names);

  std::map<size_t, std::map<std::string, double>> rates;
  for (size_t i = 0; i < cells.size(); ++i) {
    const double net = counts[2 * i].instructions - counts[2 * i + 1].instructions;
    rates[cells[i].variant][cells[i].workload] = std::max(net, 1.0) / cells[i].steps;
  }
  return rates;
}

}  // namespace

std::vector<Growth> MeasureGrowth(const Problem& problem, const std::vector<size_t>& variants,
                                  uint64_t seed) {
  RequireValgrind();
  const std::set<uint64_t> sizes = {64, 512, 4096, 32768, problem.info().all_sizes.back()};
  std::set<size_t> remaining(variants.begin(), variants.end());
  std::map<size_t, std::map<std::string, Growth>> series;
  std::map<size_t, Growth> worst;
  double done = 0;
  for (const uint64_t size : sizes) {
    if (!problem.info().sizes.algorace.Contains(size)) continue;
    ShowProgress(done++ / static_cast<double>(sizes.size()), problem.info().name);
    for (const auto& [variant, rates] : CountAtSize(problem, remaining, size, seed)) {
      Growth worst_here;
      for (const auto& [workload, rate] : rates) {
        Growth& growth =
            series[variant].try_emplace(workload, Growth{workload, size, size, rate}).first->second;
        growth.last_size = size;
        growth.last = rate;
        if (growth.first_size == size) continue;
        if (growth.last * worst_here.first >= worst_here.last * growth.first) worst_here = growth;
      }
      if (worst_here.workload.empty()) continue;
      worst[variant] = worst_here;
      if (!worst_here.ok()) remaining.erase(variant);  // The next size might never end.
    }
  }
  std::vector<Growth> results;
  results.reserve(variants.size());
  for (const size_t variant : variants) results.push_back(worst[variant]);
  return results;
}

}  // namespace algorace
