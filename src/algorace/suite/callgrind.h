// Counts what a benchmark's timed loop executes, without hardware counters.
#pragma once

#include <string>
#include <vector>

#include "algorace/base/status.h"
#include "algorace/os/files.h"
#include "algorace/suite/suite.h"

namespace algorace {

// Totals over all iterations. They include some instructions of the library's own.
struct Count {
  static constexpr double kMostOverhead = 400;

  double instructions = 0;
  double branch_misses = 0;  // In Callgrind's simulated predictor.
  double iterations = 0;
};

// One run under Callgrind.
class Callgrind {
 public:
  explicit Callgrind(bool simulate_branches);

  // What to put before the executable.
  const std::vector<std::string>& launcher() const { return launcher_; }

  // After the run: one count for each time that a thread left a timed loop.
  std::vector<Count> Dumps() const;

 private:
  TemporaryFolder folder_;
  std::vector<std::string> launcher_;
};

// Throws Error if Valgrind is not installed.
void RequireValgrind();

// Counts one benchmark, over enough iterations to drown the overhead if it allows that.
Measured<Count> CountLoop(const Suite& suite, const Benchmark& benchmark);

}  // namespace algorace
