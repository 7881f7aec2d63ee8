// Ranks entrants that need no checking first: commands, or the families of a suite.
//
//   std::vector<RaceResult> races = RunRosters({RosterOfCommands(...)}, rules);
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "algorace/decide/results.h"
#include "algorace/growth/declared.h"
#include "algorace/measure/rounds.h"
#include "algorace/rank/printed.h"

namespace algorace {

// A race that has not been measured yet, with the subjects that will measure it.
struct Roster {
  RaceResult race;
  std::vector<SharedSubject> subjects{};  // One for each heat.
  double sample_seconds = 0;  // What a sample takes at least, if that is known beforehand.
};

struct RosterRules {
  Metrics metrics{};
  Invocation invocation{};
  std::optional<double> budget{};         // Seconds, for all rosters together.
  std::optional<std::string> baseline{};  // A race that lacks it takes its first entrant.
  RowRules rows{};                        // For commands that time themselves.
  bool why = false;                       // Whether to find the cause of each gap.
  bool growth = false;                    // Whether to measure orders of growth.
  std::optional<Bound> at_most{};
};

// The rounds of all rosters alternate. An entrant that fails anywhere is disqualified.
std::vector<RaceResult> RunRosters(std::vector<Roster> rosters, const RosterRules& rules);

// Whether a command's first run was so much slower than all later ones that they may have reused
// its cached results.
bool HadSlowFirstRun(const Side& side);

}  // namespace algorace
