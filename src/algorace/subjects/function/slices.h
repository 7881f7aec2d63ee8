// Times variants through Google Benchmark, in this process.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "algorace/check/activity.h"
#include "algorace/check/problem.h"
#include "algorace/measure/metrics.h"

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
  bool fresh = false;     // It gets inputs of its own, which it meets only once.
  bool repeated = false;  // Another slice has the same cases, and the better time counts.
};

struct TimeJob {
  std::vector<Slice> slices;
  uint64_t seed = 1;
  int core = -1;  // To run on, by CPU time. Without one, it runs anywhere, by real time.
  // A peak needs an allocator that gives memory back. A time is taken again if the heap grew.
  enum Purpose { kTimes, kCounts, kPeak, kRetained } purpose = kTimes;
};

// For one pass over each slice: its items as kIterations, its times, and the bytes if they are the
// purpose. Slices in a row that have the same pool make it once.
std::vector<Amounts> TimeSlices(const Problem& problem, const TimeJob& job, Activity& activity);

// The most of the heap that was held since the last call. It is 0 unless src/heap_counter.cc is
// preloaded.
long TakeHeapPeak();

// That of kNobody has a loop with nothing in it.
const Problem::Variant& VariantOrNobody(const Problem& problem, size_t variant);

// The timed loop of a benchmark. A pass over the cases, which are prepared for the first one,
// counts as this many iterations.
void TimePasses(benchmark::State& state, detail::Loop& loop, bool consumes, int64_t iterations,
                Activity& activity);

}  // namespace algorace
