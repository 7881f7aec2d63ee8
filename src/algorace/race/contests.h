// Verifies the entrants of a contest, then races them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "algorace/core/problem.h"
#include "algorace/judge/program.h"
#include "algorace/race/results.h"
#include "algorace/stats/rounds.h"

namespace algorace {

// Which races to run for one problem.
struct Plan {
  // The share of the races that `contest` has behind it.
  double Progress(const Contest& contest) const {
    return static_cast<double>(contest.races.size()) /
           static_cast<double>(workloads.size() * sizes.size());
  }

  const Problem* problem;
  std::vector<size_t> workloads;
  std::vector<uint64_t> sizes;
  uint64_t seed;
  bool by_time;
  bool by_instructions;
  std::vector<std::string> suite_arguments;
};

Contest RaceKernels(const Plan& plan, const std::vector<size_t>& variants, size_t baseline);

// `solve` against a contestant's program and a plain scan, on `random` at the judge's limit.
Contest RaceText(const Plan& plan);

// Whole processes, beside `algorace solve`. An empty `baseline` means that one.
Contest RacePrograms(const Plan& plan, const std::vector<Program>& programs,
                     const std::string& baseline);

// Times a race whose entries have one sampler each; those that are skipped need none. An entrant
// that runs out of time is skipped, and one that fails in any other way gets a failure.
void TimeRace(const std::vector<Sampler>& samplers, Contest& contest, Race& race, double progress);

}  // namespace algorace
