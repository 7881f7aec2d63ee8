// Sorts the rows that programs have printed by name, so that each name has a series of values on
// each side, as any other benchmark does.
//
//   for (const PrintedBenchmark& benchmark : ByName(table))
//     Show(benchmark.name, Median(benchmark.sides[0].values));
#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "algorace/measure/samples.h"

namespace algorace {

struct PrintedSeries {
  std::vector<double> values{};  // One for each round, unless there is a failure.
  double step = INFINITY;        // The finest PrintedRow::step among them.
  Failure failure{};             // It is kAbsent if this side never printed the name.
};

struct PrintedBenchmark {
  // Whether it is a throughput by its unit, such as MB/s, ops/ms or fps.
  bool IsRate() const;

  std::string name;
  bool is_time = false;
  std::string unit{};
  std::vector<PrintedSeries> sides{};
};

// Returns the benchmarks in the order in which they were first printed. A name that any run has
// more than once is qualified with its title, on all sides.
std::vector<PrintedBenchmark> ByName(const SampleTable& table);

}  // namespace algorace
