#pragma once

#include <optional>
#include <string>

#include "algorace/check/activity.h"

namespace algorace {

// A variant takes many times longer on a pattern than on the plain workload.
struct Blowup {
  size_t workload = 0;
  uint64_t size = 0;
  double factor = 0;
  std::string example{};  // The start of an input that was timed.
};

// The factor, if it is that large, and otherwise 0. The two functions time another input each time.
double BlowupFactor(const std::function<double()>& patterned, const std::function<double()>& plain);

// The variant has answered both workloads at that size.
std::optional<Blowup> FindBlowup(const Problem& problem, size_t variant, size_t workload,
                                 uint64_t size, uint64_t seed, Activity& activity);

}  // namespace algorace
