// Measures benchmarks of Google Benchmark executables, each sample in a process of its own.
#pragma once

#include <vector>

#include "algorace/measure/subject.h"
#include "algorace/subjects/benchmark/suite.h"

namespace algorace {

// A side whose suite is null lacks the benchmark. The others outlive the subject.
struct SuiteSide {
  Suite* suite;
  Benchmark benchmark;
};

SharedSubject BenchmarkSubject(std::vector<SuiteSide> sides);

}  // namespace algorace
