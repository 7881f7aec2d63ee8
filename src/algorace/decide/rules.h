// The user's settings for a gate, and the steps that all kinds of gate share.
//
//   for (const Identity& benchmark : SelectShard(in_base, in_head, rules))
//     result.findings.push_back(Measure(rules.FindingOn(benchmark)));
//   Conclude(rules, result);
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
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
  // A blank finding, with the benchmark's name and threshold but no verdict yet. The threshold is
  // the last of `thresholds` that matches, or else `threshold`.
  Finding FindingOn(const Identity& benchmark) const;

  // The same for each of the rows that a command prints. A pattern that matches the command's text
  // holds for all of them, unless it matches some by name: "parse" is then meant for that row, even
  // if the command is ./parse_and_print.
  std::vector<Finding> FindingsOnRows(const std::string& command,
                                      const std::vector<std::string>& names) const;

  // The rules for one of `commands`.
  CommandRules RulesOf(const std::string& command) const;

  // Shell commands to judge beside the benchmarks. A command's text is also its name.
  std::vector<std::string> commands{};
  CommandRules of_commands{};
  std::map<std::string, std::string> own_reads{};  // By command, in place of `of_commands.read`.
  std::vector<Pattern> higher_is_better{};
  std::string filter{};                         // As for --benchmark_filter.
  std::optional<std::string> filter_of_base{};  // If the change alters it in the settings file.
  size_t shard = 1;
  size_t shards = 1;
  double threshold = 3;
  std::vector<std::pair<Pattern, double>> thresholds{};
  std::vector<Acceptance> accepted{};
  bool ignore_trailers = false;
  bool allow_new = false;                 // Whether BASE may have no benchmark at all.
  bool allow_outside = false;             // Whether a side may use code from outside its folder.
  std::filesystem::path settings_file{};  // A canonical path, or empty if there is none.
  std::set<std::string> overridden{};     // The file's keys that the command line overrides.
  Metrics metrics{};
  std::optional<double> budget{};  // Seconds for all verdicts.
  double explain_seconds = 20;
  std::map<size_t, std::filesystem::path> source_roots{};  // By side, if the sides are folders.
  std::vector<int> cores{};   // The cores on which rounds may run in parallel.
  std::set<Identity> only{};  // If there are any, the only benchmarks to judge.
  // During a bisection, a side may lack a suite, and HEAD may fail to list its benchmarks.
  bool bisecting = false;
  // Limits the rounds, as in RoundLimits. Each priority past the first doubles a benchmark's
  // rounds.
  size_t last_priority = SIZE_MAX;
};

// This shard's part of the benchmarks that either side has. Throws Error if the shard is empty, or
// if the sides have nothing in common and the rules do not allow that.
std::vector<Identity> SelectShard(const std::set<Identity>& base, const std::set<Identity>& head,
                                  const GateRules& rules);

// Computes GateResult::shard_set for a run of `all` these benchmarks. `context` holds anything else
// that distinguishes this run from another.
std::string ShardSetOf(const std::set<Identity>& all, const std::vector<std::string>& context,
                       const GateRules& rules);

// Warns of each pattern of the rules, other than the filter, that matches none of the names.
std::vector<std::string> IdlePatterns(const GateRules& rules,
                                      const std::vector<std::string>& names);

// Warns if the sides were built with different builds of Google Benchmark.
void CompareLibraries(const RecordedContext& base, const RecordedContext& head, GateResult& result);

void PutWorstFirst(std::vector<Finding>& findings);

// Fills in the fields that every result has, such as the machine, and sorts the findings.
void Conclude(const GateRules& rules, GateResult& result);

}  // namespace algorace
