// Enters shell commands in a race.
//
//   const Roster roster = RosterOfCommands({"sort {size}.txt", "./mysort {size}.txt"}, {1000}, {});
#pragma once

#include "algorace/rank/roster.h"
#include "algorace/subjects/command/subject.h"

namespace algorace {

// Makes one heat for each size, which replaces {size} in the commands. Without sizes there is one
// heat.
Roster RosterOfCommands(const std::vector<std::string>& commands, std::vector<uint64_t> sizes,
                        const CommandRules& rules);

}  // namespace algorace
