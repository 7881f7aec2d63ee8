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

std::vector<Program> StartedAlike(std::vector<Program> programs) {
  const bool any = std::ranges::any_of(programs, &Program::through_shell);
  for (Program& program : programs) program.through_shell = any;
  return programs;
}

std::vector<std::string> Program::Arguments() const {
  return through_shell ? std::vector<std::string>{"/bin/sh", "-c", command} : Words(command);
}

void ReadShellStatus(Failure& failure) {
  if (failure.kind != Failure::kExited) return;
  if (failure.amount == 126 || failure.amount == 127) failure.kind = Failure::kUnstartable;
  if (failure.amount > 128 && failure.amount <= 128 + SIGSYS) {
    failure.kind = Failure::kCrashed;
    failure.amount -= 128;
  }
}

void ThrowUnstartable(const std::string& command, const Failure& failure) {
  throw Unstartable("cannot start " + Quote(command, 200) + ": " + failure.errors);
}

Failure WithOverflowNamed(const Program& program, std::string_view input, const Outcome& outcome) {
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
    overflowed = faulted(with_stack(0.75));  // Then the stack is most of its memory.
  } else if (faulted(outcome)) {
    const Outcome roomy = with_stack(64);
    overflowed = (!faulted(roomy) || roomy.usage.peak_bytes > 2 * outcome.usage.peak_bytes) &&
                 faulted(with_stack(1));
  }
  return overflowed ? Failure{Failure::kOverflowed, program.stack_bytes} : outcome.failure;
}

Ran RunRaw(const Program& program, std::string_view input, size_t output_limit, int core) {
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

Ran RunProgram(const Program& program, std::string_view input, size_t output_limit, int core) {
  Ran ran = RunRaw(program, input, output_limit, core);
  Failure& failure = ran.outcome.failure;
  ReadShellStatus(failure);
  if (failure.kind == Failure::kUnstartable) ThrowUnstartable(program.command, failure);
  return ran;
}

}  // namespace algorace
