// Counts what one variant takes at ever larger sizes, in this process.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "algorace/growth/order.h"
#include "algorace/race/activity.h"

namespace algorace {

struct ClimbJob {
  size_t variant = 0;
  std::vector<size_t> workloads{};        // One, and then perhaps its patterns.
  std::map<size_t, uint64_t> ceilings{};  // By workload, a size at which it has failed.
  uint64_t top = 0;
  uint64_t seed = 1;
  // Callgrind's folder, to count instructions. Without it, heap_counter.cc counts bytes.
  std::string dumps{};
  bool only_top = false;  // Leaves out the smaller sizes.
};

// A series for the first workload, and for each pattern that gains on it. They end where the next
// size would take too many instructions, so a busy machine gives the same ones.
std::vector<Series> Climb(const Problem& problem, const ClimbJob& job, Activity& activity);

// Callgrind counts from a call of the first to a call of the second.
void StartCounting();
void StopCounting();

}  // namespace algorace
