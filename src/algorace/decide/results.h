// What races measure and `report` draws: raw samples, with nothing derived from them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "algorace/growth/order.h"
#include "algorace/measure/samples.h"
#include "algorace/os/machine.h"
#include "nlohmann/json_fwd.hpp"

namespace algorace {

// How one entrant grows on one workload.
struct Growth {
  const Series& Worst() const { return worst ? *worst : instructions; }

  Series instructions{};
  std::optional<Series> worst{};  // The instructions on a pattern, if one grows faster.
  std::optional<Series> heap_bytes{};
};

// A variant under one toolchain, or a program.
struct Entrant {
  bool Failed() const { return !failure.empty() || !breach.empty(); }
  const Growth* GrowthOn(const std::string& workload) const;  // Null if it was not counted.

  std::string name;
  std::string summary{};
  std::string time{};  // Declared complexity.
  std::string space{};
  std::string failure{};   // Described in full.
  bool yardstick = false;  // It solves nothing, and is not ranked.
  std::string compiler{};  // These two, where they differ between entrants.
  std::string flags{};
  std::vector<std::string> warnings{};  // From patterns. Each starts with a line that sums it up.
  std::vector<Growth> growth{};         // By workload.
  std::string breach{};                 // How it grows faster than it declares, if it does.
};

// The part of a race that is on one workload at one size.
struct Heat {
  // How many entrants have neither failed nor been skipped.
  size_t Runners() const;

  std::string workload;
  uint64_t size = 0;
  SampleTable table{};  // A side per entrant.
};

struct RaceResult {
  size_t BaselineIndex() const;
  size_t Survivors() const;  // How many entrants have not failed.

  std::string name;
  std::string kind;  // "kernel", "text" or "program".
  std::string item;
  uint64_t judge_size = 0;
  std::string baseline{};
  std::vector<Entrant> entrants{};
  std::vector<Heat> heats{};  // By workload, then by size.
  uint64_t comparisons = 0;   // How many intervals share the error rate.
  bool real_time = false;     // Timed by the wall clock on all cores, not by CPU time on one.
  std::string summary{};
  uint64_t checked_cases = 0;    // On which an entrant that passed agreed with the reference,
  uint64_t checked_size = 0;     // up to this size.
  uint64_t voted_cases = 0;      // Past the reference's reach, on which the others agreed.
  uint64_t unchecked_cases = 0;  // That only one entrant answered.

  std::vector<std::string> notes{};     // On what could not be checked.
  std::vector<std::string> warnings{};  // These are stored in the context.
  bool settles_early = false;           // A dear heat ends once its ranks are plain.
  bool unfinished = false;              // The last warning says what could not be measured.
  bool over_budget = false;             // The time ran out before it could be ranked.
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
  std::vector<RaceResult> races{};
};

// This machine, now. The toolchain is that of the user's variants, or else the library's.
// The entrants forget theirs if all have that one.
Context TakeContext(std::vector<RaceResult>& races, uint64_t seed);

// A lower bound for each of its times. The two differ only in rounds in which other processes took
// the cores that its threads needed.
const std::vector<double>& LeastTimes(const Side& side);
bool LackedCores(const Side& side);

// Why a side has no samples: "wrong", "failed", or the reason for which it was skipped.
std::string WhyOut(const Side& side);

// results.json; docs/results-format.md describes it.
std::string FormatResults(const Results& results);

// Throws Error, starting with `name`, if the text is damaged or of an unknown version.
Results ResultsFrom(const nlohmann::json& json, const std::string& name);
Results ParseResults(std::string_view text, const std::string& name);

}  // namespace algorace
