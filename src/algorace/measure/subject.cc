#include "algorace/measure/subject.h"

#include <algorithm>

#include "algorace/os/placement.h"
#include "algorace/os/resources.h"

namespace algorace {

std::map<size_t, Outcome> Round::Run(const std::map<size_t, Command>& commands) const {
  const bool at_once = sharing == Sharing::kAtOnce;
  std::vector<Command> placed;
  std::vector<Outcome> outcomes;
  for (const size_t side : order) {
    if (!commands.contains(side)) continue;
    Command& command = placed.emplace_back(commands.at(side));
    Place(command, side, placement.value_or(0));
    command.core = core;
    command.deadline = deadline;
    command.traced = stage == Stage::kTraced;
    command.weighed = stage == Stage::kWeighed;
    // Samples of a few time slices would hardly meet the same machine.
    command.interleaved = at_once && !counted && seconds < 0.1;
    if (at_once) command.timeout *= static_cast<double>(commands.size());
    // Every core may hold two. What fails so is tried again alone.
    static const double kShare = MachineBytes() / 3 / static_cast<double>(UsableCores().size());
    if (at_once) command.most_bytes = std::min(command.most_bytes, kShare);
    if (!at_once) outcomes.push_back(algorace::Run(command));
  }
  if (at_once) outcomes = RunTogether(placed);
  std::map<size_t, Outcome> by_side;
  for (const size_t side : order) {
    if (commands.contains(side)) by_side.emplace(side, std::move(outcomes[by_side.size()]));
  }
  return by_side;
}

}  // namespace algorace
