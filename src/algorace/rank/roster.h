// Ranks entrants that need no checking first: commands, or the families of a suite.
//
//   std::vector<RaceResult> races = RunRosters({RosterOfCommands(...)}, rules, progress);
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "algorace/decide/results.h"
#include "algorace/measure/rounds.h"

namespace algorace {

struct Roster {
  RaceResult race;
  std::vector<SharedSubject> subjects{};  // One for each heat.
  double sample_seconds = 0;  // What a sample takes at least, if that is known beforehand.
};

struct RosterRules {
  Metrics metrics{};
  Invocation invocation{};
  std::optional<double> budget{};  // Seconds, for all rosters together.
  // Is told how many seconds the timing will still take: at least, before anything has run, and
  // more exactly after the first round.
  std::function<void(double seconds, bool measured)> forecast = [](double, bool) {};
};

// The rounds of all rosters alternate. An entrant that fails anywhere is disqualified.
std::vector<RaceResult> RunRosters(std::vector<Roster> rosters, const RosterRules& rules,
                                   const Progress& progress);

// Whether a command's first run was so much slower than all later ones that it may have left them
// its results.
bool HadSlowFirstRun(const Side& side);

}  // namespace algorace
