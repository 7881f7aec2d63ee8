// Finds and bounds the growth of something that is counted as a whole, such as a command. Its
// counts hold a fixed cost, as of an interpreter's start, and that cost varies a little from run to
// run.
//
//   const NetCounts net = WithoutFixedCost(counts, /*noise=*/3e4);
//   const LimitVerdict verdict = JudgeLimit(net, limit);
#pragma once

#include <cstdint>

#include "algorace/growth/bounds.h"

namespace algorace {

struct NetCounts {
  Series series{};  // Less the fixed cost, and without the sizes at which the noise hides the rest.
  double fixed = 0;  // The estimate of that cost.
  // The rest is of all sizes.
  uint64_t largest = 0;
  size_t size_count = 0;
  double rise = 0;  // From the smallest size to the largest.
  double noise = 0;
};

// `noise` is how far two counts at one size differ.
NetCounts WithoutFixedCost(const Series& counts, double noise);

struct LimitVerdict {
  enum Obstacle { kNone, kTooFewSizes, kTooSmallSizes, kFixedCost, kNoClearTrend };

  Compliance compliance = Compliance::kUnclear;
  // If it is unclear: why, and the doubling sizes from `least` to `most` that should do.
  Obstacle obstacle = kNone;
  uint64_t least = 0;
  uint64_t most = 0;
};

LimitVerdict JudgeLimit(const NetCounts& counts, const Bound& limit);

}  // namespace algorace
