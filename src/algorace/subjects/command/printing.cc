#include "algorace/subjects/command/printing.h"

#include <algorithm>

#include "algorace/base/quote.h"

namespace algorace {

Samples PrintingCommands::Take(const Round& asked) {
  if (asked.counted || asked.stage == Stage::kPeakMemory) {
    throw Error("--metric or --growth would measure the whole harness, and not " +
                reader_.Sought() + ". Leave it out, or add --read none");
  }
  Round round = asked;
  round.sharing = Sharing::kAnyCore;
  round.core = -1;
  std::map<size_t, Command> commands;
  for (const size_t side : round.order) {
    Command& command = commands[side] = runner_.Start(side);
    command.output = nullptr;
    command.output_limit = Command::kDefaultOutputLimit;
  }
  return Read(runner_.Run(round, commands));
}

Samples PrintingCommands::Read(const std::map<size_t, Outcome>& outcomes) {
  Samples samples;
  std::vector<size_t> without_rows;
  for (const auto& [side, outcome] : outcomes) {
    Sample& sample = samples[side] = {{outcome.failure, Sharing::kAnyCore},
                                      {{Metric::kTime, 1e9 * outcome.seconds}}};
    sample.printed = reader_.Read(outcome.output);
    // A test framework explains its failures on standard output.
    if (sample.failure && sample.failure.errors.empty())
      sample.failure.errors = OutputTail(outcome.output);
    if (sample.failure) continue;
    sample.note = reader_.Sought();
    if (sample.printed->empty()) without_rows.push_back(side);
  }
  runner_.RequireStarted(samples, seen_rows_);
  const auto has_rows = [](const auto& one) { return !one.second.printed->empty(); };
  const bool any_rows = std::ranges::any_of(samples, has_rows);
  if (!seen_rows_ && !without_rows.empty() && (!any_rows || !runner_.HaveOwnFolders())) {
    const Outcome& outcome = outcomes.at(without_rows.back());
    const std::string shown =
        !outcome.output.empty()  ? "Its output ends with: " + OutputTail(outcome.output)
        : outcome.errors.empty() ? "Its output is empty"
                                 : "It wrote only to standard error, which 2>&1 would redirect: " +
                                       OutputTail(outcome.errors);
    throw Error(Quote(runner_.command(without_rows.back()), 200) + " prints none of " +
                reader_.Sought() + ". " + shown);
  }
  seen_rows_ |= any_rows;
  return samples;
}

}  // namespace algorace
