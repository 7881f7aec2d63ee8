#include "algorace/program/program.h"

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

Ran RunProgram(const Program& program, std::string_view input, size_t output_limit, int core) {
  const auto output = std::make_shared<Spool>();
  Outcome outcome = Run({.arguments = program.Arguments(),
                         .input = input,
                         .timeout = program.timeout,
                         .output_limit = output_limit,
                         .output = [&](std::string_view bytes) { output->Append(bytes); },
                         .most_bytes = program.most_bytes,
                         .core = core});
  ReadShellStatus(outcome.failure);
  if (outcome.failure.kind == Failure::kUnstartable)
    ThrowUnstartable(program.command, outcome.failure);
  return {output, outcome};
}

}  // namespace algorace
