// The generated inputs that a solution has to get right, and how a failing one is made small.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "algorace/core/problem.h"

namespace algorace {

struct Trial {
  std::string origin;  // Such as "random-1000". Fit for a file name.
  Cases cases;
};

Trial WorkloadTrial(const Problem& problem, size_t workload, uint64_t size, size_t count,
                    Limits limits, Random& random);

// For variants: every small input, the edge values, and all workloads at many sizes.
std::vector<Trial> ThoroughTrials(const Problem& problem, uint64_t seed);

// For whole programs: about two hundred cases that the original judge could give. The extremes come
// early, so that a slow program runs out of time at once.
std::vector<Trial> JudgeTrials(const Problem& problem, uint64_t seed);

// Drops cases and simplifies the rest for as long as they still fail. To stop early, let `fails`
// return false.
Cases Shrink(const Problem& problem, Limits limits, Cases cases,
             const std::function<bool(const Cases&)>& fails);

}  // namespace algorace
