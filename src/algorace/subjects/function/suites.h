// Runs problems as an ordinary Google Benchmark executable, with benchmarks that are named
// PROBLEM/VARIANT/WORKLOAD/SIZE.
//
//   benchmark::Initialize(&argc, argv);
//   return RunSuites({{.problem = problem, .sizes = {1024}}}, {.seed = 1});
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "algorace/check/inputs.h"
#include "algorace/check/problem.h"

namespace algorace {

inline constexpr const char* kEmptyLoop = "empty-loop";  // In place of a variant's name.

struct SuiteProblem {
  Problem problem;
  std::vector<uint64_t> sizes;
  // Whether an iteration is a whole pool, which then has to be chosen by steps and never by a
  // clock. Otherwise it is one call.
  bool whole_pool = false;
  bool empty_loop = false;  // Whether to add a benchmark of the loop's own overhead.
};

struct SuiteRules {
  uint64_t seed = 1;
  double pool_items = kPoolItems;
};

// Google Benchmark must have been initialised. Returns the exit code: 1 if a variant failed, 2 if
// nothing was selected, and otherwise 0.
int RunSuites(const std::vector<SuiteProblem>& problems, const SuiteRules& rules);

}  // namespace algorace
