#include "algorace/subjects/command/program.h"

#include <algorithm>
#include <csignal>

#include "absl/strings/str_split.h"
#include "algorace/base/quote.h"

namespace algorace {
namespace {

std::vector<std::string> Words(const std::string& line) {
  return absl::StrSplit(line, ' ', absl::SkipEmpty());
}

}  // namespace

bool NeedsShell(const std::string& command) {
  const auto plain = [](const std::string& word) { return ShellWord(word) == word; };
  return command.find('/') >= command.find(' ') || !std::ranges::all_of(Words(command), plain);
}

std::vector<Program> WithSameLauncher(std::vector<Program> programs) {
  const bool any = std::ranges::any_of(programs, &Program::through_shell);
  for (Program& program : programs) program.through_shell = any;
  return programs;
}

std::vector<std::string> Program::Arguments() const {
  return through_shell ? std::vector<std::string>{"/bin/sh", "-c", command} : Words(command);
}

void ReadShellStatus(Failure& failure) {
  constexpr int kNotExecutable = 126;
  constexpr int kNotFound = 127;
  constexpr int kSignalBase = 128;  // A shell exits with this plus the number of the signal.
  if (failure.kind != Failure::kExited) return;
  if (failure.amount == kNotExecutable || failure.amount == kNotFound)
    failure.kind = Failure::kUnstartable;
  if (failure.amount > kSignalBase && failure.amount <= kSignalBase + SIGSYS) {
    failure.kind = Failure::kCrashed;
    failure.amount -= kSignalBase;
  }
}

void ThrowUnstartable(const std::string& command, const Failure& failure) {
  throw Unstartable("cannot start " + Quote(command, 200) + ": " + failure.errors);
}

Failure WithOverflowNamed(const Program& program, std::string_view input, const Outcome& outcome) {
  constexpr double kSmallerStack = 0.75;
  constexpr double kLargerStack = 64;
  constexpr int kTellingGrowth = 2;  // A factor of the peak memory.
  const auto faulted = [](const Outcome& one) {
    return one.failure.kind == Failure::kCrashed && one.failure.amount == SIGSEGV;
  };
  const auto with_stack = [&](double factor) {
    Program changed = program;
    changed.stack_bytes *= factor;
    return RunProgram(changed, input).outcome;
  };
  bool overflowed = false;
  if (outcome.failure.kind == Failure::kTooLarge) {
    // If a slightly smaller stack overflows, then the stack was most of its memory.
    overflowed = faulted(with_stack(kSmallerStack));
  } else if (faulted(outcome)) {
    // It overflowed if a larger stack avoids the fault, or lets it use much more memory first. The
    // fault must also recur with the original stack, which rules out a random crash.
    const Outcome roomy = with_stack(kLargerStack);
    overflowed =
        (!faulted(roomy) || roomy.usage.peak_bytes > kTellingGrowth * outcome.usage.peak_bytes) &&
        faulted(with_stack(1));
  }
  return overflowed ? Failure{Failure::kOverflowed, program.stack_bytes} : outcome.failure;
}

ProgramRun RunRaw(const Program& program, std::string_view input, size_t output_limit, int core) {
  const auto output = std::make_shared<Spool>();
  return {output, Run({.arguments = program.Arguments(),
                       .input = input,
                       .timeout = program.timeout,
                       .output_limit = output_limit,
                       .output = [&](std::string_view bytes) { output->Append(bytes); },
                       .most_bytes = program.most_bytes,
                       .core = core,
                       .stack_bytes = program.stack_bytes})};
}

ProgramRun RunProgram(const Program& program, std::string_view input, size_t output_limit,
                      int core) {
  ProgramRun ran = RunRaw(program, input, output_limit, core);
  Failure& failure = ran.outcome.failure;
  ReadShellStatus(failure);
  if (failure.kind == Failure::kUnstartable) ThrowUnstartable(program.command, failure);
  return ran;
}

}  // namespace algorace
