#include "algorace/program/command_race.h"

#include "absl/strings/str_replace.h"
#include "algorace/base/json.h"
#include "algorace/program/program.h"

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
    const Sampler sampler = CommandSampler(
        sides, {filled(rules.prepare), rules.timeout, rules.same_output, rules.most_bytes});
    roster.race.heats.push_back({"", size, SampleTable(commands.size())});
    roster.samplers.emplace_back([=](const Round& round) {
      std::map<size_t, Sample> samples = sampler(round);
      for (const auto& [side, sample] : samples) {
        if (sample.failure.kind == Failure::kUnstartable)
          ThrowUnstartable(sides[side].command, sample.failure);
      }
      return samples;
    });
  }
  return roster;
}

}  // namespace algorace
