#include "algorace/subjects/command/runner.h"

#include <unistd.h>

#include <algorithm>

#include "absl/strings/str_split.h"
#include "algorace/base/quote.h"
#include "algorace/subjects/command/program.h"
#include "algorace/subjects/command/shell.h"

namespace algorace {

bool CommandRunner::UsesShell() const {
  return std::ranges::any_of(sides_, [](const CommandSide& one) {
    return NeedsShell(one.command) ||
           access((one.folder / FirstWord(one.command)).c_str(), X_OK) != 0;
  });
}

Command CommandRunner::Start(size_t side) const {
  const std::string& line = sides_[side].command;
  return WithSettings(
      side, UsesShell() ? InBash(line) : Command{absl::StrSplit(line, ' ', absl::SkipEmpty())});
}

std::map<size_t, Outcome> CommandRunner::Run(const Round& round,
                                             const std::map<size_t, Command>& commands) const {
  std::map<size_t, Outcome> outcomes;
  for (const size_t side : round.order) {
    if (!commands.contains(side)) continue;
    Prepare(side, round.deadline);
    if (round.sharing != Sharing::kAtOnce) outcomes.merge(round.Run({{side, commands.at(side)}}));
  }
  if (round.sharing == Sharing::kAtOnce) outcomes = round.Run(commands);
  for (auto& [side, outcome] : outcomes) {
    ReadShellStatus(outcome.failure);
    outcome.failure.hint = AdviseOnStatus(sides_[side].command, outcome.failure);
  }
  return outcomes;
}

void CommandRunner::RequireStarted(const Samples& samples, bool ran_before) const {
  const auto absent = [](const auto& one) {
    return one.second.failure.kind == Failure::kUnstartable;
  };
  const auto first = std::ranges::find_if(samples, absent);
  if (first == samples.end() ||
      (HaveOwnFolders() && (ran_before || !std::ranges::all_of(samples, absent))))
    return;
  ThrowUnstartable(sides_[first->first].command, first->second.failure);
}

Command CommandRunner::WithSettings(size_t side, Command command) const {
  constexpr size_t kMostPrintedBytes = size_t{64} << 30;
  command.folder = sides_[side].folder;
  command.timeout = rules_.timeout;
  command.most_bytes = rules_.most_bytes;
  // Output is read and dropped. Some programs would notice /dev/null, and skip their work.
  command.output_limit = kMostPrintedBytes;
  command.output = [](std::string_view) {};
  return command;
}

void CommandRunner::Prepare(size_t side, double deadline) const {
  if (rules_.prepare.empty()) return;
  Command command = WithSettings(side, InBash(rules_.prepare));
  command.deadline = deadline;
  if (const Failure failure = algorace::Run(command).failure)
    throw Error("--prepare " + Quote(rules_.prepare, 200) + " " + Summary(failure));
}

}  // namespace algorace
