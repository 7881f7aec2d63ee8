// Times variants through Google Benchmark, in this process.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "algorace/race/activity.h"
#include "algorace/race/problem.h"

namespace benchmark {
class State;
}

namespace algorace {

// One variant on some cases of a pool. kNobody is the loop with no variant in it.
struct Turn {
  size_t variant = kNobody;
  size_t workload = 0;
  uint64_t size = 0;
  size_t cases = 1;
  size_t first = 0;
  int64_t passes = 1;
};

struct RoundJob {
  std::vector<Turn> turns;
  uint64_t seed = 1;
  int core = -1;         // To run on, by CPU time. Without one, it runs anywhere, by real time.
  bool weighed = false;  // Whether to measure peak memory, which spoils the times.
};

struct Sample {
  double items = 0;  // All are for one pass.
  double nanoseconds = 0;
  double prepare_nanoseconds = 0;
  double peak_bytes = 0;
};

// One sample per turn. Turns in a row that have the same pool make it once.
std::vector<Sample> RunRound(const Problem& problem, const RoundJob& job, Activity& activity);

// Adds up a variant's samples. Of turns that have the same cases, only the fastest counts.
Sample BestOf(size_t variant, const std::vector<Turn>& turns, const std::vector<Sample>& samples);

// That of kNobody has a loop with nothing in it.
const Problem::Variant& VariantOrNobody(const Problem& problem, size_t variant);

// The timed loop of a benchmark. A pass over the cases, which are prepared for the first one,
// counts as this many iterations.
void TimePasses(benchmark::State& state, detail::Loop& loop, bool consumes, int64_t iterations,
                Activity& activity);

}  // namespace algorace
