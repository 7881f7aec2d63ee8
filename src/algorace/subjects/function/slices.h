// Times variants through Google Benchmark, in this process. The unit of timing is a slice: one
// variant on some consecutive cases of a pool.
//
//   const TimeJob job = {.slices = {{.variant = 1, .size = 1024, .cases = 16}}};
//   const double nanoseconds = TimeSlices(problem, job, activity)[0].at(Metric::kTime);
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

// If `variant` is kNoIndex, the slice times an empty loop, which shows the overhead.
struct Slice {
  size_t variant = kNoIndex;
  size_t workload = 0;
  uint64_t size = 0;
  size_t cases = 1;
  size_t first = 0;  // The index of its first case in the pool.
  int64_t passes = 1;
  bool fresh = false;     // It gets its own copy of the pool, and sees each input only once.
  bool repeated = false;  // Another slice has the same cases, and the better time counts.
};

struct TimeJob {
  std::vector<Slice> slices;
  uint64_t seed = 1;
  // The core to run on, in which case CPU time is measured. With -1, the job runs on any core and
  // wall time is measured.
  int core = -1;
  // What to measure. With kTimes, a slice is timed again if the heap grew. kPeak leaves the
  // allocator as it is, since a peak shows only if freed memory is given back to the system.
  enum Purpose { kTimes, kCounts, kPeak, kRetained, kData } purpose = kTimes;
};

// Returns the amounts for one pass over each slice: its items as kIterations, its times, and its
// bytes if the purpose asks for them. Consecutive slices of the same pool generate it only once.
std::vector<Amounts> TimeSlices(const Problem& problem, const TimeJob& job, Activity& activity);

// The peak bytes of the heap since the last call. It is 0 unless src/heap_counter.cc is preloaded.
long TakeHeapPeak();

// Returns the variant at this index, or for kNoIndex one whose loop is empty.
const Problem::Variant& VariantOrEmptyLoop(const Problem& problem, size_t variant);

// Runs the timed loop of a benchmark. One pass over the cases counts as `iterations` iterations.
// The caller prepares `loop` for the first pass. If the variant consumes its input, it is prepared
// again before each later pass, with the timer paused.
void TimePasses(benchmark::State& state, detail::Loop& loop, bool consumes, int64_t iterations,
                Activity& activity);

}  // namespace algorace
