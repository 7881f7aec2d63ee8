// The results of races, as they are stored in results.json. They hold the raw samples; standings.h
// derives ranks and speed-ups from those.
//
//   const Results results = ParseResults(text, "results.json");
//   for (const Heat& heat : results.races[0].heats) Show(heat.size, heat.Runners());
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "algorace/growth/order.h"
#include "algorace/measure/samples.h"
#include "algorace/os/machine.h"
#include "algorace/why/profile.h"
#include "nlohmann/json_fwd.hpp"

namespace algorace {

// How one entrant's cost grows with the size, on one workload.
struct Growth {
  const Series& Worst() const { return worst ? *worst : instructions; }

  Series instructions{};
  std::optional<Series> worst{};  // The instructions on a pattern, if one grows faster.
  std::optional<Series> heap_bytes{};
  double fixed_instructions = 0;  // What has been taken off the counts of a command or a benchmark.
};

// What --why has found on one entrant in one heat.
struct Diagnosis {
  std::string workload{};
  uint64_t size = 0;
  Profile profile{};
  std::string behind{};  // The leader's name, if this entrant is behind it.
  Cause cause = Cause::kUnclear;
};

// A variant under one toolchain, or a program.
struct Entrant {
  bool Failed() const { return !failure.empty() || !breach.empty(); }
  const Growth* GrowthOn(const std::string& workload) const;  // Null if it was not counted.
  const Diagnosis* DiagnosisAt(const std::string& workload, uint64_t size) const;  // Or null.

  std::string name;
  std::string summary{};
  std::string time{};  // The declared time complexity.
  std::string space{};
  std::string failure{};   // The full description of its failure, if it failed.
  bool yardstick = false;  // It solves nothing, and is not ranked.
  // The compiler and its flags are set only if they differ between entrants.
  std::string compiler{};
  std::string flags{};
  // Warnings about it, such as a slowdown on a pattern. The first line of each sums it up.
  std::vector<std::string> warnings{};
  std::vector<Growth> growth{};  // By workload.
  std::string breach{};          // How it grows faster than it declares, if it does.
  std::vector<Diagnosis> diagnoses{};
  std::string undecided{};  // Why it is not known to stay within the race's limit, if so.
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
  // Whether its entrants may be unrelated, or may not all take part in each heat.
  bool RanksNames() const { return kind == "suite" || RanksRows(); }
  bool RanksRows() const { return kind == "printed" || kind == "value"; }
  size_t BaselineIndex() const;
  size_t Survivors() const;  // How many entrants have not failed.

  std::string name;
  // "kernel", "text", "program", "command" or "suite". Rows that programs print are "printed" if
  // they are times, and otherwise "value".
  std::string kind;
  std::string item;         // The unit of work that times are given for.
  uint64_t judge_size = 0;  // The largest size that the original contest allowed, or 0.
  std::string baseline{};
  std::vector<Entrant> entrants{};
  std::vector<Heat> heats{};  // By workload, then by size.
  uint64_t comparisons = 0;   // How many intervals share the error rate.
  bool real_time = false;     // Timed by the wall clock on all cores, not by CPU time on one.
  std::string summary{};
  uint64_t checked_cases = 0;    // Cases on which those that passed agreed with the reference.
  uint64_t checked_size = 0;     // The largest size of those cases.
  uint64_t voted_cases = 0;      // Cases beyond the reference, on which the others agreed.
  uint64_t unchecked_cases = 0;  // Cases that only one entrant answered.

  std::vector<std::string> notes{};     // These say what could not be checked.
  std::vector<std::string> warnings{};  // These are stored in the context.
  bool settles_early = false;           // A slow heat ends once its ranks are clear.
  bool unfinished = false;              // The last warning says what could not be measured.
  bool over_budget = false;             // The time ran out before it could be ranked.
  std::string unit{};                   // That of the values, if the kind is "value".
  bool higher_is_better = false;
  std::vector<uint64_t> cache_bytes{};  // With --why, the machine's data caches from level 1 on.
  // The names in its complexities: that of the size, and then those of the quantities.
  std::vector<std::string> names = {"n"};
  std::string at_most{};  // The limit on growth that --at-most set.
};

// What to call the size on an axis: its own name, if it has one.
inline std::string SizeLabel(const RaceResult& race) {
  return race.names[0] == "n" ? "size" : race.names[0];
}

// The machine and the build on which the results were measured.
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

// Describes this machine at this moment. The toolchain is that of the user's variants, or else the
// library's. If all entrants have that toolchain, it is cleared from each of them.
Context TakeContext(std::vector<RaceResult>& races, uint64_t seed);

// Ranks go by Metric::kTime, where lower is better. In a race of the kind "value", this fills that
// in from Metric::kValue.
void SetCostsOfValues(RaceResult& race);

// The value that such a cost stands for.
inline double ValueOfCost(const RaceResult& race, double cost) {
  return race.higher_is_better ? 1 / cost : cost;
}

// A lower bound for each of a side's times. It is below the time only in rounds in which other
// processes took the cores that the side's threads needed.
const std::vector<double>& LeastTimes(const Side& side);
bool LackedCores(const Side& side);

// Returns the text of results.json, which docs/results-format.md describes.
std::string FormatResults(const Results& results);

// Throws Error, starting with `name`, if the text is damaged or of an unknown version.
Results ResultsFrom(const nlohmann::json& json, const std::string& name);
Results ParseResults(std::string_view text, const std::string& name);

}  // namespace algorace
