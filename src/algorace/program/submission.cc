#include "algorace/program/submission.h"

#include <algorithm>
#include <csignal>

#include "absl/strings/str_split.h"
#include "algorace/base/exhibit.h"
#include "algorace/base/quote.h"
#include "algorace/base/tokens.h"

namespace algorace {
namespace {

// A shell takes as long to start as a small program, so a path with plain arguments goes without.
Outcome RunLine(const std::string& line, Command command) {
  command.arguments = absl::StrSplit(line, ' ', absl::SkipEmpty());
  const auto plain = [](const std::string& word) { return ShellWord(word) == word; };
  try {
    if (line.find('/') < line.find(' ') && std::ranges::all_of(command.arguments, plain))
      return Run(command);
  } catch (const Unstartable&) {  // The shell will say why.
  }
  command.arguments = {"/bin/sh", "-c", line};
  return Run(command);
}

}  // namespace

Ran RunProgram(const Program& program, std::string_view input, size_t output_limit, int core) {
  const auto output = std::make_shared<Spool>();
  Outcome outcome =
      RunLine(program.command, {.arguments = {},
                                .input = input,
                                .timeout = program.timeout,
                                .output_limit = output_limit,
                                .output = [&](std::string_view bytes) { output->Append(bytes); },
                                .most_bytes = program.most_bytes,
                                .core = core});
  if (outcome.end == Outcome::End::kExited) {
    if (outcome.code == 126 || outcome.code == 127) {
      throw Unstartable("cannot start " + Quote(program.command, 200) + ": " +
                        LastWords(outcome.errors));
    }
    if (outcome.code > 128 && outcome.code <= 128 + SIGSYS) {  // How sh reports a signal.
      outcome.end = Outcome::End::kSignalled;
      outcome.code -= 128;
    }
  }
  return {outcome, output};
}

std::string FaultOf(const Ran& ran) {
  if (!ran.outcome.ok()) return ran.outcome.Describe();
  return IsBlank(ran.text()) ? "gave no answer: its output is empty" : "wrong answer";
}

std::string Evidence(const Ran& ran, std::string_view expected) {
  if (ran.outcome.ok() && !IsBlank(ran.text())) return ExhibitAnswers(expected, ran.text());
  return (expected.empty() ? "" : Exhibit("expected", expected, 150)) +
         (ran.text().empty() ? "" : Exhibit("got", ran.text(), 80)) +
         Exhibit("stderr", LastWords(ran.outcome.errors, 250), 260);
}

}  // namespace algorace
