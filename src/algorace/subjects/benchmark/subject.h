// Measures benchmarks of Google Benchmark executables, each sample in a process of its own.
//
//   const Benchmark parse = {"BM_Parse"};
//   const SharedSubject subject = BenchmarkSubject({{&base_suite, parse}, {&head_suite, parse}});
#pragma once

#include <vector>

#include "algorace/measure/subject.h"
#include "algorace/subjects/benchmark/suite.h"

namespace algorace {

// `suite` is null if the side lacks the benchmark. Otherwise it must outlive the subject.
struct SuiteSide {
  Suite* suite;
  Benchmark benchmark;
};

SharedSubject BenchmarkSubject(std::vector<SuiteSide> sides);

}  // namespace algorace
