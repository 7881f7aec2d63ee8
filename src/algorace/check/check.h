// Checks variants against each other, in this process, and finds out on the way how to time them.
//
// Sizes grow from the smallest, so the first failure is a small one, and so that each variant's
// times foretell how far it can go. At a size that is raced, the cases are those that will be
// timed.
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

// Past this many steps, a variant is too slow to check or to check with.
inline constexpr double kCheckedSteps = 1e7;

inline constexpr uint64_t kScreenedSize = 4096;

struct CheckJob {
  std::vector<size_t> variants{};
  std::vector<size_t> workloads{};  // With the sizes, the heats to climb to.
  std::vector<uint64_t> sizes{};    // Ascending.
  uint64_t seed = 1;
  std::vector<size_t> timed{};  // Those of the variants that will be timed.
  double sample_seconds = 0;  // A pool need be no larger than this much of the fastest one's work.
  double most_seconds = 2;    // Per call.
  double most_steps = kCheckedSteps;  // Beyond, a variant answers only what it is timed on.
  bool thorough = true;  // Also the fixed cases, and all workloads at every small size.
  bool screen = false;   // Instead, only the workloads up to kScreenedSize, each plain one before
                         // its patterns. Quick variants get those up to the largest size too.
  bool more_voters = false;  // Whether the problem has variants to call in.
};

// One variant's part in a heat. A slow one is timed on only the first cases of the pool.
struct Portion {
  size_t cases = 0;
  double run_seconds = 0;
  double prepare_seconds = 0;
  bool checked = false;
  std::string skipped{};  // Why it has no case.
  bool fresh = false;     // It is far faster on cases that it has met, so it is timed on others.
};

struct Plan {
  size_t workload = 0;
  uint64_t size = 0;
  size_t cases = 0;
  double make_seconds = 0;
  std::vector<Portion> portions{};  // One per variant of the problem.
};

// Counts of cases.
struct Tally {
  size_t checked = 0;
  size_t unchecked = 0;  // No other variant could answer them.
  size_t spared = 0;
  bool remembers = false;  // As Forecast sees it.
};

struct CheckResult {
  // Checking stops at the first case with a failure, or that needs more voters: one that has a
  // lone answer, or a tied vote. The rest of the result is then incomplete.
  std::vector<Counterexample> failures{};
  bool needs_voters = false;

  std::vector<Tally> tallies{};        // One per variant of the problem.
  std::map<size_t, Blowup> blowups{};  // Each variant's worst, if it has any.
  std::vector<Plan> plans{};           // By workload, then by size.
  bool real_time = false;  // A variant waits or uses threads, which CPU time would not show.
};

// What a variant or a generator throws is passed on, with `activity` saying whose it is.
CheckResult Check(const Problem& problem, const CheckJob& job, Activity& activity);

}  // namespace algorace
