#include "algorace/judge/program.h"

#include <algorithm>

#include "absl/strings/str_format.h"
#include "algorace/base/exhibit.h"
#include "algorace/base/quote.h"
#include "algorace/base/tokens.h"
#include "algorace/judge/batches.h"

namespace algorace {
namespace {

constexpr double kShrinkSeconds = 10;

Judged TryCases(const Problem& problem, const Program& program, const Cases& cases) {
  return Try(program, Text(problem, cases), RightAnswers(problem, cases));
}

std::string Explain(const Problem& problem, const Program& program, Range sizes, const Batch& batch,
                    Judged run, uint64_t seed) {
  const detail::Judge& judge = JudgeOf(problem);
  // A program that hangs on a candidate must not use up the time for shrinking.
  const Program hurried = {program.command,
                           std::min(program.timeout, 1 + 2 * run.ran.outcome.seconds)};
  const double deadline =
      Now() + (run.ran.outcome.end == Outcome::End::kTimedOut ? 0 : kShrinkSeconds);
  const auto allowed = [&](const Case& input) { return sizes.Contains(judge.size(input)); };
  const Cases cases = Shrink(judge.original, batch.cases, [&](const Cases& candidate) {
    if (Now() >= deadline || !std::ranges::all_of(candidate, allowed)) return false;
    const Judged again = TryCases(problem, hurried, candidate);
    if (again.fault == run.fault) run = again;
    return again.fault == run.fault;
  });
  const std::string hint = run.ran.outcome.ok() ? judge.diagnose(cases[0], run.ran.text()) : "";
  const bool narrowed =
      sizes.least != judge.original.least_size || sizes.most != judge.original.most_size;
  return absl::StrFormat("%s (from %s, seed %d)\n", run.fault, batch.origin, seed) +
         Exhibit("input", Text(problem, cases), 600) +
         Evidence(run.ran, RightAnswers(problem, cases)) +
         (hint.empty() ? "" : Exhibit("hint", hint)) +
         Exhibit("repeat",
                 absl::StrFormat(
                     "algorace verify %s --seed %d --timeout %g%s --program %s", problem.name, seed,
                     program.timeout,
                     narrowed ? absl::StrFormat(" --size %d..%d", sizes.least, sizes.most) : "",
                     ShellWord(program.command)),
                 4000);
}

}  // namespace

Judged Try(const Program& program, std::string_view input, std::string_view expected, int core) {
  const Ran ran = RunProgram(program, input, (size_t{1} << 20) + 4 * expected.size(), core);
  return {ran, ran.outcome.ok() && SameTokens(expected, ran.text()) ? "" : FaultOf(ran)};
}

Checked CheckProgram(const Problem& problem, const Program& program, Range sizes, uint64_t seed,
                     const Progress& progress) {
  const std::vector<Batch> batches = JudgeBatches(JudgeOf(problem), sizes, seed);
  Checked checked;
  double done = 0;
  for (const Batch& batch : batches) {
    progress(done++ / static_cast<double>(batches.size()), program.command);
    const auto per_run =
        static_cast<std::ptrdiff_t>(JudgeOf(problem).gives_many_cases ? batch.cases.size() : 1);
    for (auto next = batch.cases.begin(); next != batch.cases.end(); next += per_run) {
      const Cases cases(next, next + per_run);
      const Judged run = TryCases(problem, program, cases);
      if (!run.fault.empty()) {
        checked.failure = Explain(problem, program, sizes, {batch.origin, cases}, run, seed);
        return checked;
      }
      checked.passed += cases.size();
    }
  }
  return checked;
}

Checked CheckProgram(const Program& program, const std::vector<TestPaths>& tests) {
  Checked checked;
  for (const TestPaths& paths : tests) {
    const Test test = ReadTest(paths);
    const Judged run = Try(program, test.input, test.expected);
    if (!run.fault.empty()) {
      const std::string path = paths.input;
      checked.failure =
          run.fault + " on " + Printable(path) + "\n" + Evidence(run.ran, test.expected) +
          Exhibit("repeat", "sh -c " + ShellWord(program.command) + " < " + ShellWord(path), 4000);
      break;
    }
    ++checked.passed;
  }
  return checked;
}

}  // namespace algorace
