// What the user asks of a gate, and the steps that every gate shares.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "algorace/gate/verdict.h"
#include "algorace/measure/metrics.h"
#include "algorace/os/pattern.h"
#include "algorace/program/command_sampler.h"
#include "algorace/suite/recording.h"

namespace algorace {

struct GateRules {
  // In percent. The last of `thresholds` that matches counts.
  double ThresholdOf(const std::string& name) const;

  std::vector<std::string> commands{};  // To judge beside the benchmarks. Each is its own name.
  CommandRules of_commands{};
  std::string filter{};  // As for --benchmark_filter.
  size_t shard = 1;
  size_t shards = 1;
  double threshold = 3;
  std::vector<std::pair<Pattern, double>> thresholds{};
  std::vector<Pattern> accepted{};
  Metrics metrics{};
  std::optional<double> budget{};  // Seconds for all verdicts.
  double explain_seconds = 20;
  bool skip_identical = false;
  std::vector<int> cores{};         // To measure on side by side.
  std::set<std::string> only{};     // If there are any, the names of the only benchmarks to judge.
  size_t last_priority = SIZE_MAX;  // Each one past the first doubles a benchmark's rounds.
};

// This shard's part of the benchmarks that either side has.
std::vector<std::string> SelectShard(const std::set<std::string>& base,
                                     const std::set<std::string>& head, const GateRules& rules);

// Warns if the sides were built with different builds of Google Benchmark.
void CompareLibraries(const RecordedContext& base, const RecordedContext& head, GateResult& result);

// Marks what is accepted, and puts the worst first.
void Conclude(const GateRules& rules, GateResult& result);

}  // namespace algorace
