// Measures benchmarks of Google Benchmark executables, each sample in a process of its own.
#pragma once

#include <vector>

#include "algorace/measure/rounds.h"
#include "algorace/suite/suite.h"

namespace algorace {

// A side whose suite is null lacks the benchmark. The others outlive the sampler.
struct SuiteSide {
  Suite* suite;
  Benchmark benchmark;
};

Sampler SuiteSampler(std::vector<SuiteSide> sides);

}  // namespace algorace
