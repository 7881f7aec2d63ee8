// Ranks shell commands.
#pragma once

#include "algorace/rank/roster.h"
#include "algorace/subjects/command/subject.h"

namespace algorace {

// Each size is a heat, and fills in {size}. Without any, there is one heat.
Roster RosterOfCommands(const std::vector<std::string>& commands, std::vector<uint64_t> sizes,
                        const CommandRules& rules);

}  // namespace algorace
