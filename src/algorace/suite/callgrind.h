// Counts what a benchmark's timed loop executes, without hardware counters.
#pragma once

#include <string>
#include <vector>

#include "algorace/base/status.h"
#include "algorace/suite/suite.h"

namespace algorace {

// Totals over all iterations. They include some instructions of the library's own.
struct Count {
  static constexpr double kMostOverhead = 400;

  double instructions = 0;
  double branch_misses = 0;  // In Callgrind's simulated predictor.
  double iterations = 0;
};

// Throws Error if Valgrind is not installed.
void RequireValgrind();

// Counts one benchmark, over enough iterations to drown the overhead if it allows that.
Measured<Count> CountLoop(const Suite& suite, const Benchmark& benchmark);

// Counts one iteration of each benchmark in a single run, which suits long iterations.
// Throws Error if one fails.
std::vector<Count> CountOnce(const Suite& suite, const std::vector<std::string>& names);

}  // namespace algorace
