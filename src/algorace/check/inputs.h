// Makes the inputs that are checked and timed. An input is never stored: it can be made again from
// its origin and the seed.
//
//   const Origin origin = {.kind = Origin::kDrawn, .source = workload, .size = 100, .index = 3};
//   const Case input = Recreate(problem, origin, seed).input;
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
  size_t index = 0;  // The position in that list or stream.
};

// The stream that the cases of one workload and size are generated from, in order.
Random StreamOf(const Origin& origin, uint64_t seed);

Drawn Recreate(const Problem& problem, const Origin& origin, uint64_t seed);

// A pool this large is too much for a branch predictor to learn, however often it is walked.
inline constexpr double kPoolItems = 1 << 18;
inline constexpr size_t kPoolCases = 1 << 15;

// Makes the first `count` cases of a pool, or fewer if they already hold `items` items. With
// Random(seed), it is the pool that is timed under that seed.
Cases MakePool(const Problem& problem, size_t workload, uint64_t size, Random random, size_t count,
               double items = kPoolItems);

// Why the variant declares too many steps to be timed on a pool that starts with this case. The
// string is empty if it can be timed, or declares no steps.
std::string TooManySteps(const Problem::Variant& variant, const Case& first);

// How many of the first cases the variant can solve in about a tenth of a second, going by its
// declared steps. It is at least one, and all of them if it declares no steps.
size_t PortionBySteps(const Problem::Variant& variant, std::span<const Case> cases);

}  // namespace algorace
