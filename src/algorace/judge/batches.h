// The generated inputs that a contestant's program has to get right, all within the original
// judge's limits, and how a failing one is made small.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "algorace/judge/judge.h"

namespace algorace {

struct Batch {
  std::string origin;  // Such as "random-1000". Fit for a file name.
  Cases cases;
};

// In these, `original` is a Judge's.

Batch WorkloadBatch(const Problem& original, size_t workload, uint64_t size, size_t count,
                    Random& random);

// About two hundred cases of these sizes. The extremes come early, so that a slow program runs out
// of time at once.
std::vector<Batch> JudgeBatches(const detail::Judge& judge, Range sizes, uint64_t seed);

// Drops cases and simplifies the rest for as long as they still fail. To stop early, let `fails`
// return false.
Cases Shrink(const Problem& original, Cases cases, const std::function<bool(const Cases&)>& fails);

}  // namespace algorace
