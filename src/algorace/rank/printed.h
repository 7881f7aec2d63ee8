// Turns a race of commands that time themselves into races of the numbers that they print.
//
// The names that a lone command prints are ranked against each other. Several commands are ranked
// name by name, so each name is then a workload.
//
//   if (PrintsRows(race)) races = RacesOfRows(race, {.filter = "find"});
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "algorace/decide/results.h"
#include "algorace/os/pattern.h"

namespace algorace {

struct RowRules {
  std::string filter{};
  std::optional<Pattern> group{};  // Names in which it captures different texts are ranked apart.
  std::vector<Pattern> higher_is_better{};
};

// Whether the commands that have not failed were measured by their rows.
bool PrintsRows(const RaceResult& commands);

// There is a race for each group and unit. Throws Error if the filter selects no row.
std::vector<RaceResult> RacesOfRows(const RaceResult& commands, const RowRules& rules);

}  // namespace algorace
