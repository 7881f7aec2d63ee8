// The quantities that a sample can hold, and the groups of them that a user can ask for.
//
//   Amounts amounts = {{Metric::kTime, 53.1}, {Metric::kInstructions, 412}};
//   const Metrics wanted = {.time = true, .memory = true};
#pragma once

#include <map>

namespace algorace {

// Times are in nanoseconds unless the name says seconds. Times and counts are per unit of work
// unless stated otherwise. The unit is an item of an input, an iteration of a benchmark, or a run
// of a program.
enum class Metric {
  // The time on the clock that the subject is judged by, which is CPU time or the wall clock.
  kTime,
  // The wall-clock time, in a round in which kTime misses a side's waits or threads. In other
  // rounds it equals kTime.
  kRealTime,
  // The CPU time of all of a side's threads or processes together, or 0 if it had only one.
  kParallelCpuTime,
  // A lower bound on what kTime would have been if other processes had left all cores free.
  kLeastTime,
  kCallTime,         // The time of one call of a function.
  kFirstTime,        // The time of a command's very first run, which is not a sample.
  kLoopSeconds,      // The length of a benchmark's whole timed loop.
  kPrepareTime,      // The time in a variant's `prepare`, which is not part of kTime.
  kPrepareCallTime,  // The time in `prepare` for one whole input.
  kStartupTime,      // A program's time on the smallest input.
  kValue,            // A number that a program printed and that is no time, in its own unit.
  kInstructions,
  kBranchMisses,
  kCacheMisses,       // In a simulated level 1 data cache.
  kOuterCacheMisses,  // In a simulated level 2 cache as well.
  kAllocations,
  kIterations,     // How many units of work were counted.
  kPeakBytes,      // The peak of resident memory.
  kRetainedBytes,  // The heap memory that one result of `prepare` holds.
  kDataBytes,      // The memory that one call works on, with its input.
  // These three describe a sampled run.
  kWaitingShare,   // The share of its wall-clock time for which it was blocked.
  kSystemShare,    // The share of its CPU time that it spent in the kernel.
  kPageFaultRate,  // Per second of CPU time.
  kRoundSeconds,   // The length of the whole round.
};

using Amounts = std::map<Metric, double>;

// The groups of metrics that the user asked for.
struct Metrics {
  bool NeedsValgrind() const { return instructions || memory; }

  bool time = true;
  bool instructions = false;
  bool memory = false;  // Allocations and peak memory.
};

}  // namespace algorace
