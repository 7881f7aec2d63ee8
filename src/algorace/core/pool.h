// What the suites time and what they call it. `compare` plans its races from the same functions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "algorace/core/problem.h"

namespace algorace {

// Stand-ins for a variant's name.
inline constexpr std::string_view kEmptyLoop = "empty-loop";
inline constexpr std::string_view kSolveAlgorace = "solve-algorace";
inline constexpr std::string_view kSolveContestant = "solve-contestant";
inline constexpr std::string_view kSolveScan = "solve-scan";

// One iteration of a benchmark walks a whole pool, which is by default too large for a branch
// predictor to learn.
struct Pool {
  // PROBLEM/CONTENDER/WORKLOAD/SIZE
  std::string BenchmarkName(std::string_view contender) const;

  // The cases that `generate` gives for this seed, until there are `items` items or 32768 cases.
  Cases Make() const;
  Case First() const;

  const Problem* problem;
  size_t workload;
  uint64_t size;
  uint64_t seed;
  size_t items = size_t{1} << 18;
};

// Why the variant is not timed on a pool that starts with this case, or nothing if it is.
std::string SkipReason(const Problem& problem, size_t variant, const Case& first);

// A slow variant is timed only on as many cases as it can solve in about a tenth of a second.
struct Share {
  size_t cases = 0;  // At least 1.
  double items = 0;
  double steps = 0;
};
Share ShareOf(const Problem& problem, size_t variant, std::span<const Case> cases);

}  // namespace algorace
