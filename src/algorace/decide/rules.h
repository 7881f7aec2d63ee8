// What the user asks of a gate, and the steps that every gate shares.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "algorace/decide/acceptance.h"
#include "algorace/decide/verdict.h"
#include "algorace/measure/metrics.h"
#include "algorace/os/pattern.h"
#include "algorace/subjects/benchmark/recording.h"
#include "algorace/subjects/command/subject.h"

namespace algorace {

struct GateRules {
  // In percent. The last of `thresholds` that matches counts.
  double ThresholdOf(const std::string& name) const;

  // With its threshold, and no verdict yet.
  Finding FindingOn(const Identity& benchmark) const;

  std::vector<std::string> commands{};  // To judge beside the benchmarks. Each is its own name.
  CommandRules of_commands{};
  std::string filter{};  // As for --benchmark_filter.
  size_t shard = 1;
  size_t shards = 1;
  double threshold = 3;
  std::vector<std::pair<Pattern, double>> thresholds{};
  std::vector<Acceptance> accepted{};
  bool ignore_trailers = false;
  bool allow_new = false;                 // Whether BASE may have no benchmark at all.
  bool allow_outside = false;             // Whether a side may use code from outside its folder.
  std::filesystem::path settings_file{};  // If there is one, as a canonical path.
  std::set<std::string> overridden{};     // The keys that the command line gives instead.
  Metrics metrics{};
  std::optional<double> budget{};  // Seconds for all verdicts.
  double explain_seconds = 20;
  bool skip_identical = false;
  std::vector<int> cores{};   // To measure on side by side.
  std::set<Identity> only{};  // If there are any, the only benchmarks to judge.
  bool bisecting =
      false;  // A side may then lack a suite, and HEAD may fail to list its benchmarks.
  size_t last_priority = SIZE_MAX;  // Each one past the first doubles a benchmark's rounds.
};

// This shard's part of the benchmarks that either side has.
std::vector<Identity> SelectShard(const std::set<Identity>& base, const std::set<Identity>& head,
                                  const GateRules& rules);

// GateResult::shard_set, for a run of `all` these benchmarks. `context` has whatever else tells it
// from another run.
std::string ShardSetOf(const std::set<Identity>& all, const std::vector<std::string>& context,
                       const GateRules& rules);

// Warns of each threshold and acceptance that matches none of the names.
std::vector<std::string> IdlePatterns(const GateRules& rules,
                                      const std::vector<std::string>& names);

// Warns if the sides were built with different builds of Google Benchmark.
void CompareLibraries(const RecordedContext& base, const RecordedContext& head, GateResult& result);

void PutWorstFirst(std::vector<Finding>& findings);

// Fills in what all verdicts have.
void Conclude(const GateRules& rules, GateResult& result);

}  // namespace algorace
