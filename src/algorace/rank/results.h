// What `compare` measures and `report` draws: raw samples, with nothing derived from them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "algorace/os/machine.h"

namespace algorace {

struct RacedVariant {
  std::string name;
  std::string summary{};
  std::string time{};  // Declared complexity.
  std::string space{};
  std::string failure{};   // Its counterexample, if it is wrong.
  bool floor = false;      // Only a yardstick, which solves nothing.
  std::string compiler{};  // These two, where they differ between variants.
  std::string flags{};
};

// One variant in one race. Amounts are per item, but those of memory are per call.
struct Samples {
  std::vector<double> nanoseconds{};  // One per round.
  std::optional<double> instructions{};
  std::optional<double> branch_misses{};
  std::optional<double> startup_nanoseconds{};  // A program's time on the smallest input.
  std::optional<double> prepare_nanoseconds{};  // Not part of `nanoseconds`.
  std::optional<double> allocations{};
  std::optional<double> peak_bytes{};  // Resident beyond the input, with what it prepares.
  std::string skipped{};               // Why nothing was measured.
  std::string note{};
};

struct RaceResult {
  std::string workload;
  uint64_t size = 0;
  std::vector<Samples> samples{};  // One per variant.
};

struct RacedProblem {
  std::string name;
  std::string kind;  // "kernel", "text" or "program".
  std::string item;
  uint64_t judge_size = 0;
  std::string baseline{};
  std::vector<RacedVariant> variants{};
  std::vector<RaceResult> races{};  // By workload, then by size.
  uint64_t comparisons = 0;         // How many intervals share the error rate.
  bool real_time = false;           // Timed by the wall clock on all cores, not by CPU time on one.
  std::string summary{};
  uint64_t checked_cases = 0;    // On which a variant that passed agreed with the reference,
  uint64_t checked_size = 0;     // up to this size.
  uint64_t voted_cases = 0;      // Past the reference's reach, on which the others agreed.
  uint64_t unchecked_cases = 0;  // That only one variant answered.

  // These two are stored in the context.
  std::vector<std::string> warnings{};
  std::string uncounted{};  // Why counting failed after the times were taken.
};

struct Context {
  Machine machine;
  std::string compiler{};
  std::string flags{};
  std::string target;
  std::string commit;
  uint64_t seed = 0;
  std::vector<std::string> warnings{};
};

struct Results {
  Context context;
  std::vector<RacedProblem> problems{};
};

// This machine, now. The toolchain is that of the user's variants, or else the library's.
// The variants forget theirs if all have that one.
Context TakeContext(std::vector<RacedProblem>& problems, uint64_t seed);

// Sets `comparisons` to the pairs of variants in all races, so that the chance of any wrong
// interval or rank among them is 1%.
void CountComparisons(RacedProblem& problem);

// Speed-ups need a baseline that ran, so if it has failed, the first that has not takes its place.
void KeepBaselineSound(RacedProblem& problem);

// That of one interval.
double ErrorRate(const RacedProblem& problem);

// Five digits are far more than a sample is good for, and keep the file small.
double Stored(double sample);

// results.json; docs/results-format.md describes it.
std::string FormatResults(const Results& results);

// Throws Error, starting with `name`, if the text is damaged or of an unknown version.
Results ParseResults(std::string_view text, const std::string& name);

}  // namespace algorace
