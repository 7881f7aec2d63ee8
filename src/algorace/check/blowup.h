// Detects a blowup: a variant that takes many times longer on a pattern than on the plain workload,
// as a naive quicksort does on sorted keys.
//
//   const size_t rising = FindWorkload(problem, "random:rising");
//   const auto blowup = FindBlowup(problem, variant, rising, 4096, seed, activity);
#pragma once

#include <optional>
#include <string>

#include "algorace/check/activity.h"

namespace algorace {

struct Blowup {
  size_t workload = 0;
  uint64_t size = 0;
  double factor = 0;      // The time on the pattern, divided by that on the plain workload.
  std::string example{};  // The start of an input that was timed.
};

// Returns the ratio of the two times if it is large enough to be a blowup, and otherwise 0. Each
// call of `patterned` or `plain` times a new input and returns the seconds.
double BlowupFactor(const std::function<double()>& patterned, const std::function<double()>& plain);

// Compares the derived `workload` with its plain one. The variant must already have answered both
// at this size.
std::optional<Blowup> FindBlowup(const Problem& problem, size_t variant, size_t workload,
                                 uint64_t size, uint64_t seed, Activity& activity);

}  // namespace algorace
