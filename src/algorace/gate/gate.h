// Decides whether HEAD is slower than BASE. Both functions throw Error if that cannot be done.
#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "algorace/gate/verdict.h"
#include "algorace/suite/recording.h"
#include "algorace/suite/suite.h"

namespace algorace {

struct GateRules {
  std::string filter;  // As for --benchmark_filter.
  size_t shard = 1;
  size_t shards = 1;
  double limit = 1.03;  // The largest ratio that passes.
  bool by_time = true;
  bool by_instructions = false;
  std::optional<double> budget;  // Seconds; by default 5 per benchmark.
};

GateResult GateExecutables(const Suite& base, const Suite& head, const GateRules& rules);

GateResult GateRecordings(const Recording& base, const Recording& head, const GateRules& rules);

// This shard's part of the benchmarks that either side has.
std::vector<std::string> SelectShard(const std::set<std::string>& base,
                                     const std::set<std::string>& head, const GateRules& rules);

}  // namespace algorace
