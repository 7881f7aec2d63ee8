// Counts what one variant takes at ever larger sizes, in this process: instructions if it runs
// under Callgrind, and otherwise bytes of the heap. Both `--growth` and `verify --growth` rest on
// this.
//
//   GrowthJob job = {.variant = 1, .workloads = {0}, .sizes = DoublingSizes(problem, 65536)};
//   const Series series = worker.CountingInstructions(callgrind).CountGrowth(job).value[0];
#pragma once

#include <map>
#include <string>
#include <vector>

#include "algorace/check/activity.h"
#include "algorace/growth/order.h"

namespace algorace {

struct GrowthJob {
  size_t variant = 0;
  std::vector<size_t> workloads{};  // A plain workload, and then any of its patterns.
  std::vector<uint64_t> sizes{};    // Ascending.
  uint64_t seed = 1;
  // By workload, a size at which the variant has failed. Only smaller sizes are tried.
  std::map<size_t, uint64_t> ceilings{};
  // Callgrind's folder, to count instructions. Without it, heap_counter.cc counts bytes.
  std::string dumps{};
  // Divides each count by the steps that the variant declares. The workloads are then unrelated,
  // and each gets a series.
  bool per_step = false;
};

// The powers of two up to `top` that the problem allows, and some sizes between the first of them.
std::vector<uint64_t> DoublingSizes(const Problem& problem, uint64_t top);

// Returns a series for the first workload, and for each pattern on which the count grows faster. A
// series ends where the next size would take too many instructions. No clock is involved, so a busy
// machine gives the same result.
std::vector<Series> CountGrowth(const Problem& problem, const GrowthJob& job, Activity& activity);

// Callgrind counts from a call of the first to a call of the second.
void StartCounting();
void StopCounting();

}  // namespace algorace
