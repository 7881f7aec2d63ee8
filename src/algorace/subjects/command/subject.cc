#include "algorace/subjects/command/subject.h"

#include <algorithm>
#include <optional>
#include <set>

#include "algorace/base/evidence.h"
#include "algorace/base/quote.h"
#include "algorace/check/digest.h"
#include "algorace/subjects/command/printing.h"
#include "algorace/subjects/command/runner.h"
#include "algorace/subjects/command/shell.h"
#include "algorace/subjects/command/timer.h"
#include "algorace/subjects/count/callgrind.h"
#include "algorace/subjects/profile/sampler.h"

namespace algorace {
namespace {

// This much of the start and of the end of a command's first output is searched for the rows of a
// harness.
constexpr size_t kKeptBytes = size_t{2} << 20;
constexpr double kCountingSlowdown = 50;  // How many times longer a run may take under Valgrind.
// With --prepare between them, sampled runs may take this many times the seconds asked for.
constexpr double kMostSamplingOverhead = 3;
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
  explicit Commands(CommandRunner runner) : runner_(std::move(runner)) {}

  Samples Take(const Round& round) override {
    if (round.stage == Stage::kTraced) return Trace(round);
    if (!tried_ && !printing_) {
      if (std::optional<Samples> first = TryOut(round)) return *first;
    }
    if (printing_) return printing_->Take(round);
    if (round.stage == Stage::kProfiled && !round.counted) return TakeSamples(round);
    Samples samples = round.counted ? Count(round) : ProgramTimer::Take(round);
    runner_.RequireStarted(samples, /*ran_before=*/true);
    for (auto& [side, sample] : samples) {
      sample.needs = needs_;
      sample.note = notes_[side];
      sample.amounts[Metric::kFirstTime] = first_times_[side];
    }
    return samples;
  }

 private:
  // Runs each side once, by itself. That warms the caches, shows the output, and shows whether the
  // sides can share a core. Returns the round's samples, or nothing if it is still to be taken.
  std::optional<Samples> TryOut(const Round& asked) {
    Round round = asked;
    round.sharing = Sharing::kAnyCore;
    round.core = -1;
    std::ranges::sort(round.order);
    std::map<size_t, Outcome> outcomes;
    std::map<size_t, Digest> digests;
    std::vector<std::string> outputs;
    std::vector<std::string> errors;
    for (const size_t side : round.order) {
      outcomes[side] = RunFirst(round, side, digests[side]);
      outputs.push_back(outcomes[side].output);
      errors.push_back(outcomes[side].errors);
    }
    const std::string way = runner_.rules().same_output ? kReadNothing : runner_.rules().read;
    if (const auto reader = ChooseReader(way, outputs)) {
      printing_.emplace(runner_, *reader);
      const auto cut_off = [](const std::string& output) {
        return output.size() >= 2 * kKeptBytes;
      };
      if (round.counted || std::ranges::any_of(outputs, cut_off)) return std::nullopt;
      return printing_->Read(outcomes);
    }
    if (const auto reader = ChooseReader(way, errors)) {
      throw Error(Quote(runner_.command(round.order.back()), 200) + " prints " + reader->Sought() +
                  " on standard error. Add 2>&1 to it, or --read none to time it as a whole");
    }
    Samples samples;
    std::optional<size_t> first;  // The first side that ran.
    for (auto& [side, outcome] : outcomes) {
      if (!outcome.failure && !CanShare(round, side, outcome)) needs_ = Sharing::kAnyCore;
      samples[side] = {{outcome.failure, needs_}};
      if (outcome.failure) continue;
      if (!first) first = side;
      if (const std::optional<size_t> start = digests[side].DiffersFrom(digests[*first]))
        samples[side].failure = NoteOtherOutput(round, *first, side, *start);
    }
    runner_.RequireStarted(samples, /*ran_before=*/false);
    const auto failed = [](const auto& one) { return static_cast<bool>(one.second.failure); };
    tried_ = std::ranges::none_of(samples, failed);
    return !tried_ || needs_ > asked.sharing ? std::optional(samples) : std::nullopt;
  }

  // The outcome holds only the start and the end of the output, and `digest` stands for all of it.
  Outcome RunFirst(const Round& round, size_t side, Digest& digest) {
    std::string kept;
    double hashing_seconds = 0;
    Command command = runner_.Start(side);
    command.output = [&](std::string_view bytes) {
      const double start = Now();
      digest.Append(bytes);
      kept += bytes;
      if (kept.size() > 3 * kKeptBytes) kept.erase(kKeptBytes, kept.size() - 2 * kKeptBytes);
      hashing_seconds += Now() - start;
    };
    Outcome outcome = runner_.Run(round, {{side, command}})[side];
    outcome.output = std::move(kept);
    first_times_.try_emplace(side, 1e9 * (outcome.seconds - hashing_seconds));
    if (!outcome.failure && !runner_.HaveOwnFolders())
      outcome.failure = MissingProgram(outcome.errors);
    return outcome;
  }

  // Notes that a side's output differs from that of `first`, from the byte `start` or soon after.
  // Returns a failure if the rules forbid that.
  Failure NoteOtherOutput(const Round& round, size_t first, size_t side, size_t start) {
    notes_[side] = runner_.HaveOwnFolders()
                       ? "its output differs between the sides"
                       : "its output differs from that of " + Quote(runner_.command(first));
    if (!runner_.rules().same_output) return {};
    const std::string wanted = OutputFrom(round, first, start);
    return OtherOutput(wanted, OutputFrom(round, side, start), start, runner_.command(first));
  }

  // Runs a side again for a stretch of its output.
  std::string OutputFrom(const Round& round, size_t side, size_t start) const {
    constexpr size_t kStretchBytes = 2 * Digest::kBlockBytes;  // A line may cross a block's end.
    std::string stretch;
    Command command = runner_.Start(side);
    command.output = [&](std::string_view bytes) {
      const size_t skipped = std::min(start, bytes.size());
      start -= skipped;
      stretch += bytes.substr(skipped, kStretchBytes - stretch.size());
    };
    runner_.Run(round, {{side, command}});
    return stretch;
  }

  // A shell's children mostly run in turn, so they count only once they are seen to overlap.
  bool IsParallel(size_t side, const Outcome& outcome) override {
    const bool overlapped = outcome.usage.cpu_seconds > kOverlapFactor * outcome.seconds;
    if (!outcome.usage.alone && (overlapped || !runner_.UsesShell())) parallel_.insert(side);
    return parallel_.contains(side);
  }

  // Whether the side may share a core with the others. That takes another run, since the first may
  // be unlike the rest, and replaces `outcome`. A busy machine can make any one run look as if it
  // waited, so there are several tries.
  bool CanShare(const Round& round, size_t side, Outcome& outcome) const {
    constexpr int kMostTries = 3;
    for (int tries = 0; tries < kMostTries && runner_.HaveOwnFolders() && !outcome.failure;
         ++tries) {
      outcome = runner_.Run(round, {{side, runner_.Start(side)}})[side];
      if (KeptOneCoreBusy(outcome)) return true;
    }
    return false;
  }

  std::map<size_t, Outcome> RunOnce(const Round& round) override {
    std::map<size_t, Command> commands;
    for (const size_t side : round.order) commands[side] = runner_.Start(side);
    return runner_.Run(round, commands);
  }

  Samples Count(const Round& round) const {
    std::map<size_t, Callgrind> callgrinds;
    std::map<size_t, Command> commands;
    for (const size_t side : round.order) {
      Command& command = commands[side] = runner_.Start(side);
      command.timeout *= kCountingSlowdown;
      command.most_bytes += Callgrind::kOverheadBytes;
      // A child would inherit its parent's count, and a new program would lose the old one's. So
      // the count so far is written out before each. system, popen and posix_spawn call clone.
      callgrinds.try_emplace(side, round.stage)
          .first->second.Launch(
              command.arguments, "",
              {"fork", "vfork", "_Fork", "clone", "execve", "execveat", "fexecve"});
    }
    Samples samples;
    for (const auto& [side, outcome] : runner_.Run(round, commands)) {
      samples[side] = outcome.failure ? Sample{{outcome.failure}}
                                      : PerIteration(callgrinds.at(side).Everything(), 1);
    }
    return samples;
  }

  // Runs each side under the sampler, as often as it takes to fill the round's seconds.
  Samples TakeSamples(const Round& round) const {
    Samples samples;
    for (const size_t side : round.order) {
      const Sampler sampler;
      Command command = runner_.Start(side);
      sampler.Launch(command.environment, command.preloads, /*fine_clock=*/false);
      Outcome all;
      const double end = Now() + kMostSamplingOverhead * round.seconds;
      while (!all.failure && all.seconds < round.seconds && Now() < end) {
        const Outcome one = runner_.Run(round, {{side, command}})[side];
        all.failure = one.failure;
        all.seconds += one.seconds;
        all.usage += one.usage;
      }
      samples[side] =
          all.failure ? Sample{{all.failure}} : sampler.OfEverything(all.usage, all.seconds);
    }
    return samples;
  }

  Samples Trace(const Round& round) const {
    Samples samples;
    for (const size_t side : round.order) {
      Command command = runner_.Start(side);
      command.timeout *= kStraceTimeoutFactor;
      Outcome outcome = runner_.Run(round, {{side, command}})[side];
      samples[side] = {{outcome.failure}, {}, {}, std::move(outcome.observed)};
    }
    return samples;
  }

  CommandRunner runner_;
  std::optional<PrintingCommands> printing_;  // Takes over if the commands time themselves.
  bool tried_ = false;                        // Whether TryOut has succeeded on all sides.
  Sharing needs_ = Sharing::kAtOnce;
  std::map<size_t, std::string> notes_;
  std::map<size_t, double> first_times_;  // Nanoseconds of each side's first, cold run.
  std::set<size_t> parallel_;             // The sides that use several cores.
};

}  // namespace

SharedSubject CommandSubject(std::vector<CommandSide> sides, CommandRules rules) {
  return std::make_shared<Commands>(CommandRunner(std::move(sides), std::move(rules)));
}

}  // namespace algorace
