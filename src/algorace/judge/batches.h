// Generates the inputs that a contestant's program has to get right, all within the original
// judge's limits, and shrinks an input on which it fails.
//
//   for (const Batch& batch : JudgeBatches(judge, {.least = 2, .most = 1000}, seed)) {
//     if (fails(batch.cases)) return Shrink(judge.original, batch.cases, fails);
//   }
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "algorace/judge/judge.h"

namespace algorace {

struct Batch {
  // Where the cases come from, such as "random-1000". It can be used in a file name.
  std::string origin;
  Cases cases;
};

// Generates `count` cases of one workload and size. Here and in Shrink, `original` is the problem
// within the judge's limits, Judge::original.
Batch WorkloadBatch(const Problem& original, size_t workload, uint64_t size, size_t count,
                    Random& random);

// Returns about two hundred distinct cases of these sizes. The extremes come early, so that a slow
// program runs out of time at once.
std::vector<Batch> JudgeBatches(const detail::Judge& judge, Range sizes, uint64_t seed);

// Drops cases and simplifies the rest for as long as they still fail. To stop early, let `fails`
// return false.
Cases Shrink(const Problem& original, Cases cases, const std::function<bool(const Cases&)>& fails);

}  // namespace algorace
