// Drives any unmodified Google Benchmark executable, one short run at a time.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "algorace/base/status.h"
#include "algorace/suite/recording.h"

namespace algorace {

// How long one sample runs: short enough that a whole round meets the same machine.
inline constexpr double kRunSeconds = 0.002;

struct Benchmark {
  std::string UniqueName() const { return NumberedName(name, occurrence); }

  std::string name;
  size_t occurrence = 1;  // Names can repeat.
};

struct Suite {
  // Throws Error if the executable cannot list its benchmarks. An empty filter selects all.
  std::vector<Benchmark> List(const std::string& filter) const;

  // Runs the benchmarks of these names, each for about `seconds`, under a tool such as Valgrind
  // if `launcher` names one.
  Measured<std::vector<Recorded>> Record(const std::vector<std::string>& names, double seconds,
                                         std::vector<std::string> launcher = {}) const;

  // Nanoseconds per iteration, from one short run.
  Measured<double> Time(const Benchmark& benchmark) const;

  std::string path;
  std::vector<std::string> arguments{};
  double timeout = 60;  // Seconds per run.
};

// One benchmark of a run, if both went well.
Measured<Recorded> Find(const Measured<std::vector<Recorded>>& run, const std::string& name);

}  // namespace algorace
