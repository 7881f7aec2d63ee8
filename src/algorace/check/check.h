// Checks variants against each other in this process (differential testing), and plans how to time
// them from what it sees on the way.
//
// Sizes grow from the smallest, so that the first failure is a small one, and so that each
// variant's times predict how far it can go. At a size that is raced, the cases that are checked
// are those that will be timed.
//
//   Activity activity;
//   const CheckJob job = {.variants = {0, 1}, .workloads = {0}, .sizes = {1024}};
//   const std::vector<Counterexample> failures = Check(problem, job, activity).failures;
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "algorace/check/activity.h"
#include "algorace/check/blowup.h"
#include "algorace/check/counterexample.h"
#include "algorace/check/problem.h"

namespace algorace {

// A variant that declares more steps than this for a case is too slow to be checked on it, or to
// check others with.
inline constexpr double kCheckedSteps = 1e7;

// The size up to which every variant is tried on the patterns.
inline constexpr uint64_t kScreenedSize = 4096;

struct CheckJob {
  std::vector<size_t> variants{};
  std::vector<size_t> workloads{};  // Each pair of a workload and a size is a heat to plan.
  std::vector<uint64_t> sizes{};    // Ascending.
  uint64_t seed = 1;
  std::vector<size_t> timed{};  // Those of the variants that will be timed.
  // Those of them that may be left out once they have plainly lost.
  std::vector<size_t> droppable{};
  // A pool stops growing once one pass over it takes the fastest variant this long.
  double sample_seconds = 0;
  // A call that is predicted to take longer than this is not made.
  double most_seconds = 2;
  // A variant answers a case that takes more steps than this only if it will be timed on it.
  double most_steps = kCheckedSteps;
  // Whether to check the fixed cases too, and all workloads at every small size.
  bool thorough = true;
  // Whether to screen the workloads instead of planning heats. A screen checks sizes up to
  // kScreenedSize, and quick variants get the patterns up to the largest of `sizes` too. Each plain
  // workload must come before its patterns in `workloads`.
  bool screen = false;
  // Whether the problem has further variants that the caller can add to settle a vote.
  bool more_voters = false;
};

// One variant's part in a heat. A slow one is timed on only the first cases of the pool.
struct Portion {
  size_t cases = 0;
  double run_seconds = 0;
  double prepare_seconds = 0;
  bool checked = false;   // Whether another variant answered any of the same cases.
  std::string skipped{};  // The reason, if it is timed on no case.
  // Whether it is far faster on cases that it has seen before, and so must be timed on new ones.
  bool fresh = false;
};

// How to time one heat.
struct Plan {
  size_t workload = 0;
  uint64_t size = 0;
  size_t cases = 0;
  double make_seconds = 0;          // The time to generate the pool.
  std::vector<Portion> portions{};  // One per variant of the problem.
};

// How many cases one variant was checked on.
struct Tally {
  size_t checked = 0;
  size_t unchecked = 0;    // No other variant could answer them.
  size_t spared = 0;       // It was too slow or too large for them, and was not asked.
  bool remembers = false;  // Whether it seems to cache its answers; see Forecast::Remembers.
};

struct CheckResult {
  // Checking stops at the first case with a failure, or that needs more voters: one that has a
  // lone answer, or a tied vote. The rest of the result is then incomplete.
  std::vector<Counterexample> failures{};
  bool needs_voters = false;

  std::vector<Tally> tallies{};        // One per variant of the problem.
  std::map<size_t, Blowup> blowups{};  // By variant, its worst blowup.
  std::vector<Plan> plans{};           // By workload, then by size.
  bool real_time = false;  // A variant waits or uses threads, which CPU time would not show.
};

// An exception from a variant or a generator is passed on, and `activity` then says who threw it.
CheckResult Check(const Problem& problem, const CheckJob& job, Activity& activity);

}  // namespace algorace
