// The two halves of `compare`, which `race`, `rank` and `stress` share: planning the races, and
// then running and reporting them.
//
//   return RunSchedule(ScheduleRaces(workers, options), options.seed, options.out);
#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "algorace/cli/selection.h"
#include "algorace/decide/results.h"
#include "algorace/subjects/function/worker.h"

namespace algorace::cli {

struct CompareOptions : Selection {
  // Declares the flags that `compare` and `race` have in common.
  void Declare(Arguments& arguments);

  std::optional<std::string> baseline;
  Metrics metrics;
  Names programs;
  Names skipped_patterns;
  bool full = false;
  bool text = false;
  bool growth = false;
  bool strict = false;
  bool why = false;
  std::optional<std::string> out;
};

struct Schedule {
  std::vector<std::function<std::vector<RaceResult>()>> races{};
  std::set<std::string> warnings{};
  std::string repeat{};  // The whole command line, if --out gets a design note.
};

// Checks every name and size, before anything runs. Each problem has a worker per toolchain.
Schedule ScheduleRaces(const std::vector<std::vector<Worker>>& problems,
                       const CompareOptions& options);

// Runs it, stores and prints the results, and returns the exit status.
int RunSchedule(const Schedule& schedule, uint64_t seed, const std::optional<std::string>& folder);

}  // namespace algorace::cli
