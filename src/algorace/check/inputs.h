// Where inputs come from. Each can be made again from its origin and the seed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "algorace/check/patterns.h"
#include "algorace/check/problem.h"

namespace algorace {

struct Origin {
  enum Kind {
    kFixed,   // From a list that the problem gives.
    kDrawn,   // From a workload, only to be checked.
    kPooled,  // From a workload's pool: the cases that are timed, and that `generate` gives.
  };

  Kind kind = kFixed;
  size_t source = 0;  // Which list or workload.
  uint64_t size = 0;
  size_t index = 0;
};

// The stream that the cases of one workload and size are generated from, in order.
Random StreamOf(const Origin& origin, uint64_t seed);

Drawn Recreate(const Problem& problem, const Origin& origin, uint64_t seed);

// A pool this large is too much for a branch predictor to learn, however often it is walked.
inline constexpr double kPoolItems = 1 << 18;
inline constexpr size_t kPoolCases = 1 << 15;

// The first `count` cases of the pool for Random(seed), or as many as it takes to reach `items`.
Cases MakePool(const Problem& problem, size_t workload, uint64_t size, Random random, size_t count,
               double items = kPoolItems);

// For a variant that declares steps: why it is not timed on a pool that starts with this case, or
// nothing if it is.
std::string TooManySteps(const Problem::Variant& variant, const Case& first);

// How many of the cases, at least one, it can solve in about a tenth of a second's steps.
size_t PortionBySteps(const Problem::Variant& variant, std::span<const Case> cases);

}  // namespace algorace
