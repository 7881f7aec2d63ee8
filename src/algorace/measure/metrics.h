#pragma once

#include <map>

namespace algorace {

// What a sample can hold. Times are in nanoseconds, and all but memory is per unit of work: an
// item of an input, an iteration of a benchmark, or a run of a program.
enum class Metric {
  kTime,      // On the clock that the subject is judged by.
  kRealTime,  // By the wall clock, in a round in which that clock misses a side's waits or threads.
              // Else kTime.
  kParallelCpuTime,  // Of all its threads or processes together, or 0 if it had only one.
  kLeastTime,    // The least that kTime could have been, had other processes left its threads the
                 // cores.
  kFirstTime,    // Of a command's very first run, which is no sample.
  kLoopSeconds,  // What a benchmark's whole timed loop took.
  kPrepareTime,  // Not part of kTime.
  kPrepareCallTime,  // The same for a whole input.
  kStartupTime,      // A program's time on the smallest input.
  kInstructions,
  kBranchMisses,
  kAllocations,
  kIterations,     // How many units of work were counted.
  kPeakBytes,      // Of resident memory.
  kRetainedBytes,  // Of the heap, that one result of `prepare` holds.
  kRoundSeconds,   // What the whole round took.
};

using Amounts = std::map<Metric, double>;

// Those that a user asks for.
struct Metrics {
  bool NeedsValgrind() const { return instructions || memory; }

  bool time = true;
  bool instructions = false;
  bool memory = false;  // Allocations, and the peak.
};

}  // namespace algorace
