// The work that the suites time. Each function makes its input and checks the answers first, and
// throws Error if they are wrong.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string_view>

#include "algorace/core/pool.h"

namespace algorace {

// One iteration of a benchmark.
struct Job {
  std::function<void()> run;
  double items = 0;
  double bytes = 0;
};

// A variant's kernel on a pool, or without a variant, the loop around it.
Job KernelJob(const Pool& pool, std::optional<size_t> variant);

// From a file of about `bytes` bytes, or a million cases if that is less, to /dev/null.
// `contender` is kSolveAlgorace, kSolveContestant or kSolveScan.
Job TextJob(const Pool& pool, std::string_view contender, size_t bytes);

}  // namespace algorace
