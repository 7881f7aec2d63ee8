// Times variants through Google Benchmark, in this process.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "algorace/measure/metrics.h"
#include "algorace/race/activity.h"
#include "algorace/race/problem.h"

namespace benchmark {
class State;
}

namespace algorace {

// One variant on some cases of a pool. kNobody is the loop with no variant in it.
struct Slice {
  size_t variant = kNobody;
  size_t workload = 0;
  uint64_t size = 0;
  size_t cases = 1;
  size_t first = 0;
  int64_t passes = 1;
};

struct TimeJob {
  std::vector<Slice> slices;
  uint64_t seed = 1;
  int core = -1;         // To run on, by CPU time. Without one, it runs anywhere, by real time.
  bool weighed = false;  // Whether to measure peak memory, which spoils the times.
};

// For one pass over each slice: its items as kIterations, its times, and its peak if it is weighed.
// Slices in a row that have the same pool make it once.
std::vector<Amounts> TimeSlices(const Problem& problem, const TimeJob& job, Activity& activity);

// That of kNobody has a loop with nothing in it.
const Problem::Variant& VariantOrNobody(const Problem& problem, size_t variant);

// The timed loop of a benchmark. A pass over the cases, which are prepared for the first one,
// counts as this many iterations.
void TimePasses(benchmark::State& state, detail::Loop& loop, bool consumes, int64_t iterations,
                Activity& activity);

}  // namespace algorace
