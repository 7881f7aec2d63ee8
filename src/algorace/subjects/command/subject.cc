#include "algorace/subjects/command/subject.h"

#include <unistd.h>

#include <algorithm>
#include <optional>
#include <set>

#include "absl/strings/str_split.h"
#include "algorace/base/evidence.h"
#include "algorace/base/quote.h"
#include "algorace/check/digest.h"
#include "algorace/subjects/command/program.h"
#include "algorace/subjects/command/shell.h"
#include "algorace/subjects/command/timer.h"
#include "algorace/subjects/count/callgrind.h"

namespace algorace {
namespace {

constexpr size_t kMostPrintedBytes = size_t{64} << 30;
constexpr double kCountingSlowdown = 50;  // How many times longer a run may take under Valgrind.
// A run whose CPU time exceeds its wall time by this factor must have used several cores at once.
constexpr double kOverlapFactor = 1.1;

// Whether CPU time and wall time agree, so that the run neither waited nor ran in parallel.
bool KeptOneCoreBusy(const Outcome& outcome) {
  constexpr double kRelativeTolerance = 0.02;
  constexpr double kStartUpSeconds = 2e-4;  // Starting a process takes a little of both.
  return std::abs(outcome.seconds - outcome.usage.cpu_seconds) <
         kRelativeTolerance * outcome.seconds + kStartUpSeconds;
}

// The failure for an output that differs from that of the command `whose`. `expected` and `got` are
// excerpts that begin at byte `start`. They are shown from the line on which they first differ.
Failure OtherOutput(std::string_view expected, std::string_view got, size_t start,
                    const std::string& whose) {
  Failure failure = {.kind = Failure::kWrong, .detail = Quote(whose, 100)};
  if (expected == got) {
    failure.hint = "The two agreed when they ran again, so an output varies from run to run.";
    return failure;
  }
  const auto same =
      static_cast<size_t>(std::ranges::mismatch(expected, got).in1 - expected.begin());
  const size_t from =
      std::max(expected.substr(0, same).rfind('\n') + 1, same - std::min<size_t>(same, 60));
  failure.evidence = Evidence("first at", "byte " + std::to_string(start + same + 1)) +
                     Evidence("expected", expected.substr(from)) +
                     Evidence("got", got.substr(from));
  return failure;
}

class Commands : public ProgramTimer {
 public:
  Commands(std::vector<CommandSide> sides, CommandRules rules)
      : sides_(std::move(sides)), rules_(std::move(rules)) {}

  Samples Take(const Round& round) override {
    if (round.stage == Stage::kTraced) return Trace(round);
    if (!tried_) {
      Samples tried = TryOut(round);
      const auto failed = [](const auto& one) { return static_cast<bool>(one.second.failure); };
      tried_ = std::ranges::none_of(tried, failed);
      if (!tried_ || needs_ > round.sharing) return tried;
    }
    Samples samples = round.counted ? Count(round) : ProgramTimer::Take(round);
    RequireStarted(samples);
    for (auto& [side, sample] : samples) {
      sample.needs = needs_;
      sample.note = notes_[side];
      sample.amounts[Metric::kFirstTime] = first_times_[side];
    }
    return samples;
  }

 private:
  // These runs warm the caches, show the output, and show whether the sides can share a core.
  Samples TryOut(Round round) {
    round.sharing = Sharing::kAnyCore;
    round.core = -1;
    std::ranges::sort(round.order);
    Samples samples;
    std::optional<std::pair<size_t, Digest>> reference;  // The first side that ran, and its output.
    for (const size_t side : round.order) {
      Digest output;
      double hashing_seconds = 0;
      Command command = Start(side);
      command.output = [&](std::string_view bytes) {
        const double start = Now();
        output.Append(bytes);
        hashing_seconds += Now() - start;
      };
      Outcome outcome = Run(round, {{side, command}})[side];
      first_times_.try_emplace(side, 1e9 * (outcome.seconds - hashing_seconds));
      if (!outcome.failure && !HaveOwnFolders()) outcome.failure = MissingProgram(outcome.errors);
      if (!outcome.failure && !CanShare(round, side, outcome)) needs_ = Sharing::kAnyCore;
      samples[side] = {{outcome.failure, needs_}};
      if (outcome.failure) continue;
      if (!reference) reference = {side, output};
      const auto& [first, expected] = *reference;
      const std::optional<size_t> differs = output.DiffersFrom(expected);
      if (!differs) continue;
      notes_[side] = HaveOwnFolders()
                         ? "its output differs between the sides"
                         : "its output differs from that of " + Quote(sides_[first].command);
      if (!rules_.same_output) continue;
      const std::string wanted = OutputFrom(round, first, *differs);
      samples[side].failure =
          OtherOutput(wanted, OutputFrom(round, side, *differs), *differs, sides_[first].command);
    }
    RequireStarted(samples);
    return samples;
  }

  // The sides of a gate have one command, which BASE may lack. Those of a ranking each have their
  // own, and one that is not found is a mistake.
  void RequireStarted(const Samples& samples) const {
    const auto absent = [](const auto& one) {
      return one.second.failure.kind == Failure::kUnstartable;
    };
    const auto first = std::ranges::find_if(samples, absent);
    if (first == samples.end() ||
        (HaveOwnFolders() && (tried_ || !std::ranges::all_of(samples, absent))))
      return;
    ThrowUnstartable(sides_[first->first].command, first->second.failure);
  }

  // Runs a side again for a stretch of its output, since none was kept.
  std::string OutputFrom(const Round& round, size_t side, size_t start) const {
    constexpr size_t kStretchBytes = 2 * Digest::kBlockBytes;  // A line may cross a block's end.
    std::string stretch;
    Command command = Start(side);
    command.output = [&](std::string_view bytes) {
      const size_t skipped = std::min(start, bytes.size());
      start -= skipped;
      stretch += bytes.substr(skipped, kStretchBytes - stretch.size());
    };
    Run(round, {{side, command}});
    return stretch;
  }

  // A shell's children mostly run in turn, so they count only once they are seen to overlap.
  bool IsParallel(size_t side, const Outcome& outcome) override {
    const bool overlapped = outcome.usage.cpu_seconds > kOverlapFactor * outcome.seconds;
    if (!outcome.usage.alone && (overlapped || !UsesShell())) parallel_.insert(side);
    return parallel_.contains(side);
  }

  bool HaveOwnFolders() const { return sides_.front().folder != sides_.back().folder; }

  // Whether the side may share a core with the others. A busy machine can make any one run look as
  // if it waited, so this may run it again, and then replaces `outcome`.
  bool CanShare(const Round& round, size_t side, Outcome& outcome) const {
    constexpr int kMostReruns = 3;
    for (int again = 0;
         again < kMostReruns && HaveOwnFolders() && !outcome.failure && !KeptOneCoreBusy(outcome);
         ++again)
      outcome = Run(round, {{side, Start(side)}})[side];
    return HaveOwnFolders() && KeptOneCoreBusy(outcome);
  }

  std::map<size_t, Outcome> RunOnce(const Round& round) override {
    std::map<size_t, Command> commands;
    for (const size_t side : round.order) commands[side] = Start(side);
    return Run(round, commands);
  }

  Samples Count(const Round& round) const {
    std::map<size_t, Callgrind> callgrinds;
    std::map<size_t, Command> commands;
    for (const size_t side : round.order) {
      Command& command = commands[side] = Start(side);
      command.timeout *= kCountingSlowdown;
      command.most_bytes += Callgrind::kOverheadBytes;
      // A child would inherit its parent's count, and a new program would lose the old one's. So
      // the count so far is written out before each. system, popen and posix_spawn call clone.
      callgrinds.try_emplace(side, /*simulate_branches=*/false)
          .first->second.Launch(
              command.arguments, "",
              {"fork", "vfork", "_Fork", "clone", "execve", "execveat", "fexecve"});
    }
    Samples samples;
    for (const auto& [side, outcome] : Run(round, commands)) {
      samples[side] = outcome.failure ? Sample{{outcome.failure}}
                                      : PerIteration(callgrinds.at(side).Everything(), 1);
    }
    return samples;
  }

  Samples Trace(const Round& round) const {
    Samples samples;
    for (const size_t side : round.order) {
      Command command = Start(side);
      command.timeout *= kStraceTimeoutFactor;
      Outcome outcome = Run(round, {{side, command}})[side];
      samples[side] = {{outcome.failure}, {}, {}, std::move(outcome.observed)};
    }
    return samples;
  }

  // All sides go through a shell if one has to. So does a command that does not exist, for which
  // the shell then gives the message.
  bool UsesShell() const {
    return std::ranges::any_of(sides_, [](const CommandSide& one) {
      return NeedsShell(one.command) ||
             access((one.folder / FirstWord(one.command)).c_str(), X_OK) != 0;
    });
  }

  Command Start(size_t side) const {
    const std::string& line = sides_[side].command;
    return WithSettings(
        side, UsesShell() ? InBash(line) : Command{absl::StrSplit(line, ' ', absl::SkipEmpty())});
  }

  // Gives a command the side's folder and the limits of the rules.
  Command WithSettings(size_t side, Command command) const {
    command.folder = sides_[side].folder;
    command.timeout = rules_.timeout;
    command.most_bytes = rules_.most_bytes;
    // Output is read and dropped. Some programs would notice /dev/null, and skip their work.
    command.output_limit = kMostPrintedBytes;
    command.output = [](std::string_view) {};
    return command;
  }

  void Prepare(size_t side, double deadline) const {
    if (rules_.prepare.empty()) return;
    Command command = WithSettings(side, InBash(rules_.prepare));
    command.deadline = deadline;
    if (const Failure failure = algorace::Run(command).failure)
      throw Error("--prepare " + Quote(rules_.prepare, 200) + " " + Summary(failure));
  }

  // Runs the commands, each after `prepare`. If they run at once, all are prepared first.
  std::map<size_t, Outcome> Run(const Round& round,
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

  std::vector<CommandSide> sides_;
  CommandRules rules_;
  bool tried_ = false;  // Whether TryOut has succeeded on all sides.
  Sharing needs_ = Sharing::kAtOnce;
  std::map<size_t, std::string> notes_;
  std::map<size_t, double> first_times_;  // Nanoseconds of each side's first, cold run.
  std::set<size_t> parallel_;             // The sides that use several cores.
};

}  // namespace

SharedSubject CommandSubject(std::vector<CommandSide> sides, CommandRules rules) {
  return std::make_shared<Commands>(std::move(sides), std::move(rules));
}

}  // namespace algorace
