#include "algorace/judge/program.h"

#include <algorithm>
#include <csignal>

#include "absl/strings/str_format.h"
#include "algorace/base/quote.h"
#include "algorace/check/trials.h"
#include "algorace/judge/tokens.h"
#include "algorace/os/terminal.h"

namespace algorace {
namespace {

using Fault = Attempt::Fault;

constexpr double kShrinkSeconds = 10;

std::string Evidence(const Attempt& attempt, std::string_view expected) {
  if (attempt.fault == Fault::kWrong) return ExhibitAnswers(expected, attempt.outcome.output);
  return Exhibit("expected", expected, 150) +
         (attempt.outcome.output.empty() ? "" : Exhibit("got", attempt.outcome.output, 80)) +
         Exhibit("stderr", LastWords(attempt.outcome.errors, 250), 260);
}

Attempt TryCases(const Problem& problem, const Program& program, const Cases& cases) {
  return Try(program, problem.Text(cases), RightAnswers(problem, cases));
}

std::string Explain(const Problem& problem, const Program& program, Cases cases, Attempt attempt,
                    const std::string& origin, uint64_t seed) {
  // A program that hangs on a candidate must not use up the time for shrinking.
  const Program hurried = {program.command,
                           std::min(program.timeout, 1 + 2 * attempt.outcome.seconds)};
  if (attempt.fault != Fault::kHang) {
    const double deadline = Now() + kShrinkSeconds;
    cases = Shrink(problem, Limits::kJudge, cases, [&](const Cases& candidate) {
      if (Now() > deadline) return false;
      const Attempt again = TryCases(problem, hurried, candidate);
      if (again.fault == attempt.fault) attempt = again;
      return again.fault == attempt.fault;
    });
  }
  const std::string hint = problem.Diagnose(cases[0], attempt.outcome.output);
  const bool hinted = attempt.fault == Fault::kWrong && !hint.empty();
  return absl::StrFormat("%s (from %s, seed %d)\n", attempt.Describe(), origin, seed) +
         Exhibit("input", problem.Text(cases), 600) +
         Evidence(attempt, RightAnswers(problem, cases)) + (hinted ? Exhibit("hint", hint) : "") +
         Exhibit("repeat",
                 absl::StrFormat("algorace verify %s --seed %d --timeout %g --program %s",
                                 problem.info().name, seed, program.timeout,
                                 ShellWord(program.command)),
                 4000);
}

}  // namespace

std::string Attempt::Describe() const {
  if (fault == Fault::kWrong) return "wrong answer";
  return fault == Fault::kEmpty ? "gave no answer: its output is empty" : outcome.Describe();
}

Attempt Try(const Program& program, std::string_view input, std::string_view expected) {
  Outcome outcome = Run({.arguments = {"/bin/sh", "-c", program.command},
                         .input = input,
                         .timeout = program.timeout,
                         .output_limit = (size_t{1} << 20) + 4 * expected.size()});
  if (outcome.end == Outcome::End::kExited) {
    if (outcome.code == 126 || outcome.code == 127) {
      throw Error("cannot start " + Quote(program.command, 200) + ": " + LastWords(outcome.errors));
    }
    if (outcome.code > 128 && outcome.code <= 128 + SIGSYS) {  // How sh reports a signal.
      outcome.end = Outcome::End::kSignalled;
      outcome.code -= 128;
    }
  }
  const Fault fault = outcome.end == Outcome::End::kTimedOut  ? Fault::kHang
                      : outcome.end == Outcome::End::kFlooded ? Fault::kFlood
                      : !outcome.ok()                         ? Fault::kCrash
                      : SameTokens(outcome.output, expected)  ? Fault::kNone
                      : SameTokens(outcome.output, "")        ? Fault::kEmpty
                                                              : Fault::kWrong;
  return {fault, outcome};
}

Checked CheckProgram(const Problem& problem, const Program& program, uint64_t seed) {
  const std::vector<Trial> trials = JudgeTrials(problem, seed);
  Checked checked;
  double done = 0;
  for (const Trial& trial : trials) {
    ShowProgress(done++ / static_cast<double>(trials.size()), program.command);
    const auto per_run =
        static_cast<std::ptrdiff_t>(problem.info().judge_gives_many_cases ? trial.cases.size() : 1);
    for (auto next = trial.cases.begin(); next != trial.cases.end(); next += per_run) {
      const Cases cases(next, next + per_run);
      const Attempt attempt = TryCases(problem, program, cases);
      if (attempt.fault != Fault::kNone) {
        checked.failure = Explain(problem, program, cases, attempt, trial.origin, seed);
        return checked;
      }
      checked.passed += cases.size();
    }
  }
  return checked;
}

Checked CheckProgram(const Program& program, const std::vector<TestFile>& tests) {
  Checked checked;
  for (const TestFile& test : tests) {
    const Attempt attempt = Try(program, test.input, test.expected);
    if (attempt.fault != Fault::kNone) {
      const std::string path = test.path;
      checked.failure =
          attempt.Describe() + " on " + Printable(path) + "\n" + Evidence(attempt, test.expected) +
          Exhibit("repeat", "sh -c " + ShellWord(program.command) + " < " + ShellWord(path), 4000);
      break;
    }
    ++checked.passed;
  }
  return checked;
}

std::string RightAnswers(const Problem& problem, std::span<const Case> cases) {
  std::string answers;
  for (const Case& input : cases) answers += problem.Answer(problem.baseline(), input);
  return answers;
}

}  // namespace algorace
