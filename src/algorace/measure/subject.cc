#include "algorace/measure/subject.h"

#include <algorithm>

#include "algorace/os/placement.h"
#include "algorace/os/resources.h"

namespace algorace {

namespace {

// A sample shorter than this spans only a few of Linux's time slices, too few for both sides to
// meet the same conditions. So its sides are made to alternate more often.
constexpr double kInterleaveBelowSeconds = 0.1;

// Every core may run two processes at once, so each gets a third of one core's share of the memory.
// A side that fails under this limit is tried again alone.
constexpr double kMemorySharesPerCore = 3;

}  // namespace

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
    if (stage == Stage::kTraced) command.tracing = Tracing::kAllPaths;
    command.sums_memory = stage == Stage::kPeakMemory;
    command.interleaved =
        may_interleave && at_once && !counted && seconds < kInterleaveBelowSeconds;
    if (at_once) command.timeout *= static_cast<double>(commands.size());
    static const double kShare =
        MachineBytes() / kMemorySharesPerCore / static_cast<double>(UsableCores().size());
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
