// Times the variants of one heat in workers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "algorace/measure/rounds.h"
#include "algorace/race/worker.h"

namespace algorace {

// A pool is at least this much work for the fastest variant. With a third of it, a branch
// predictor learns enough in one pass to make the next pass of a sort a tenth faster.
inline constexpr double kSampleSeconds = 3e-4;

// One entrant in one heat.
struct VariantSide {
  const Worker* worker;
  Slice whole;  // All the cases that it is timed on.
  Portion portion;
};

// `blame` gets an entrant that fails, and returns its failure in full.
Sampler VariantSampler(std::vector<VariantSide> sides, uint64_t seed,
                       std::function<Failure(size_t side, Counterexample)> blame);

}  // namespace algorace
