#include "algorace/judge/program.h"

#include <algorithm>
#include <csignal>

#include "absl/strings/str_format.h"
#include "algorace/base/exhibit.h"
#include "algorace/base/quote.h"
#include "algorace/base/tokens.h"
#include "algorace/judge/batches.h"
#include "algorace/judge/judge.h"

namespace algorace {
namespace {

using Fault = Judged::Fault;

constexpr double kShrinkSeconds = 10;

std::string Evidence(const Judged& run, std::string_view expected) {
  if (run.fault == Fault::kWrong) return ExhibitAnswers(expected, run.outcome.output);
  return Exhibit("expected", expected, 150) +
         (run.outcome.output.empty() ? "" : Exhibit("got", run.outcome.output, 80)) +
         Exhibit("stderr", LastWords(run.outcome.errors, 250), 260);
}

Judged TryCases(const Problem& problem, const Program& program, const Cases& cases) {
  return Try(program, Text(problem, cases), RightAnswers(problem, cases));
}

std::string Explain(const Problem& problem, const Program& program, Cases cases, Judged run,
                    const std::string& origin, uint64_t seed) {
  // A program that hangs on a candidate must not use up the time for shrinking.
  const Program hurried = {program.command, std::min(program.timeout, 1 + 2 * run.outcome.seconds)};
  if (run.fault != Fault::kHang) {
    const double deadline = Now() + kShrinkSeconds;
    cases = Shrink(JudgeOf(problem).original, cases, [&](const Cases& candidate) {
      if (Now() > deadline) return false;
      const Judged again = TryCases(problem, hurried, candidate);
      if (again.fault == run.fault) run = again;
      return again.fault == run.fault;
    });
  }
  const std::string hint = JudgeOf(problem).diagnose(cases[0], run.outcome.output);
  const bool hinted = run.fault == Fault::kWrong && !hint.empty();
  return absl::StrFormat("%s (from %s, seed %d)\n", run.Describe(), origin, seed) +
         Exhibit("input", Text(problem, cases), 600) + Evidence(run, RightAnswers(problem, cases)) +
         (hinted ? Exhibit("hint", hint) : "") +
         Exhibit("repeat",
                 absl::StrFormat("algorace verify %s --seed %d --timeout %g --program %s",
                                 problem.name, seed, program.timeout, ShellWord(program.command)),
                 4000);
}

}  // namespace

std::string Judged::Describe() const {
  if (fault == Fault::kWrong) return "wrong answer";
  return fault == Fault::kEmpty ? "gave no answer: its output is empty" : outcome.Describe();
}

Judged Try(const Program& program, std::string_view input, std::string_view expected) {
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

Checked CheckProgram(const Problem& problem, const Program& program, uint64_t seed,
                     const Progress& progress) {
  const std::vector<Batch> batches = JudgeBatches(JudgeOf(problem).original, seed);
  Checked checked;
  double done = 0;
  for (const Batch& batch : batches) {
    progress(done++ / static_cast<double>(batches.size()), program.command);
    const auto per_run =
        static_cast<std::ptrdiff_t>(JudgeOf(problem).gives_many_cases ? batch.cases.size() : 1);
    for (auto next = batch.cases.begin(); next != batch.cases.end(); next += per_run) {
      const Cases cases(next, next + per_run);
      const Judged run = TryCases(problem, program, cases);
      if (run.fault != Fault::kNone) {
        checked.failure = Explain(problem, program, cases, run, batch.origin, seed);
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
    const Judged run = Try(program, test.input, test.expected);
    if (run.fault != Fault::kNone) {
      const std::string path = test.path;
      checked.failure =
          run.Describe() + " on " + Printable(path) + "\n" + Evidence(run, test.expected) +
          Exhibit("repeat", "sh -c " + ShellWord(program.command) + " < " + ShellWord(path), 4000);
      break;
    }
    ++checked.passed;
  }
  return checked;
}

}  // namespace algorace
