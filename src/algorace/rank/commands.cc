#include "algorace/rank/commands.h"

#include "absl/strings/str_replace.h"
#include "algorace/base/json.h"

namespace algorace {

Roster RosterOfCommands(const std::vector<std::string>& commands, std::vector<uint64_t> sizes,
                        const CommandRules& rules) {
  Roster roster = {{"commands", "command", "run"}};
  for (const std::string& command : commands) roster.race.entrants.push_back({AsParsed(command)});
  if (sizes.empty()) sizes = {0};
  for (const uint64_t size : sizes) {
    const auto filled = [&](const std::string& text) {
      return absl::StrReplaceAll(text, {{"{size}", std::to_string(size)}});
    };
    std::vector<CommandSide> sides;
    sides.reserve(commands.size());
    for (const std::string& command : commands) sides.push_back({filled(command)});
    roster.race.heats.push_back({"", size, SampleTable(commands.size())});
    CommandRules own = rules;
    own.prepare = filled(rules.prepare);
    roster.subjects.push_back(CommandSubject(sides, own));
  }
  return roster;
}

}  // namespace algorace
