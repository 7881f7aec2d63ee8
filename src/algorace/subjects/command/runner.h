// Starts the sides of a command subject: each in its own folder, after --prepare, within the
// limits.
//
//   const CommandRunner runner({{"./tool", base_folder}, {"./tool", head_folder}}, {});
//   const Outcome outcome = runner.Run(round, {{0, runner.Start(0)}})[0];
#pragma once

#include <map>
#include <vector>

#include "algorace/subjects/command/subject.h"

namespace algorace {

class CommandRunner {
 public:
  CommandRunner(std::vector<CommandSide> sides, CommandRules rules)
      : sides_(std::move(sides)), rules_(std::move(rules)) {}

  const std::string& command(size_t side) const { return sides_[side].command; }
  const CommandRules& rules() const { return rules_; }

  // The sides of a gate have one command and their own folders. Those of a ranking share a folder.
  bool HaveOwnFolders() const { return sides_.front().folder != sides_.back().folder; }

  // All sides go through a shell if one has to. So does a command that does not exist, for which
  // the shell then gives the message.
  bool UsesShell() const;

  // The command that runs a side, and drops its output.
  Command Start(size_t side) const;

  // Runs the commands, each after `prepare`. If they run at once, all are prepared first.
  std::map<size_t, Outcome> Run(const Round& round,
                                const std::map<size_t, Command>& commands) const;

  // Throws Error if a command was not found, unless a side may lack it. A side of a gate may, if
  // another has it or if it `ran_before`.
  void RequireStarted(const Samples& samples, bool ran_before) const;

 private:
  // Gives a command the side's folder and the limits of the rules.
  Command WithSettings(size_t side, Command command) const;
  void Prepare(size_t side, double deadline) const;

  std::vector<CommandSide> sides_;
  CommandRules rules_;
};

}  // namespace algorace
