#include "algorace/judge/submissions.h"

#include <algorithm>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "algorace/base/names.h"
#include "algorace/base/quote.h"
#include "algorace/judge/batches.h"
#include "algorace/os/interrupt.h"
#include "algorace/os/terminal.h"

namespace algorace {
namespace {

constexpr double kShrinkSeconds = 10;
// How many cases a timed run gets, if the judge gives several in one input.
constexpr size_t kCasesPerRun = 1000;

ProgramInput InputOf(const Problem& problem, const Cases& cases, const std::string& where) {
  return {Spooled(Text(problem, cases)), Spooled(RightAnswers(problem, cases)), where};
}

// Shrinks the cases on which the program at `index` failed in `trial`. Returns its failure on the
// simplest cases that still fail in the same way.
Failure Shrunk(const Problem& problem, Range sizes, Cases cases, const Trial& trial,
               Program program, size_t index) {
  const detail::Judge& judge = JudgeOf(problem);
  Failure failure = trial.failures.at(index);
  constexpr size_t kDiagnosedBytes = 1000;  // How much of the output `diagnose` gets.
  std::string output(trial.RunOf(index).text().substr(0, kDiagnosedBytes));
  // A program that hangs on a candidate must not use up the time for shrinking.
  program.timeout = std::min(program.timeout, 1 + 2 * trial.RunOf(index).outcome.seconds);
  const TrialSetup hurried = {{program}};
  const double deadline = Now() + (failure.kind == Failure::kTimedOut ? 0 : kShrinkSeconds);
  const auto allowed = [&](const Case& input) { return sizes.Contains(judge.size(input)); };
  cases = Shrink(judge.original, cases, [&](const Cases& candidate) {
    if (Now() >= deadline || InterruptGuard::Interrupted() ||
        !std::ranges::all_of(candidate, allowed))
      return false;
    try {
      Trial again(hurried, InputOf(problem, candidate, failure.where), {0});
      if (again.failures[0].kind != failure.kind || again.failures[0].amount != failure.amount)
        return false;
      failure = again.failures[0];
      output = again.RunOf(0).text().substr(0, kDiagnosedBytes);
      return true;
    } catch (const Stopped&) {  // Keep the smallest failing input so far.
      return false;
    }
  });
  if (failure.kind == Failure::kWrong) failure.hint = judge.diagnose(cases[0], output);
  if (sizes.least != judge.original.least_size || sizes.most != judge.original.most_size)
    failure.selectors.push_back({"--size", absl::StrCat(sizes.least, "..", sizes.most)});
  return failure;
}

}  // namespace

void CheckPrograms(const Problem& problem, Range sizes, uint64_t seed, size_t first,
                   ProgramRace& race) {
  const InterruptGuard guard;
  const absl::Cleanup cut_short = [&] {
    if (InterruptGuard::Interrupted()) race.PrintFailures();
  };
  const std::vector<Batch> batches = JudgeBatches(JudgeOf(problem), sizes, seed);
  BeginStage();
  double done = 0;
  for (const Batch& batch : batches) {
    ShowProgress(done++ / static_cast<double>(batches.size()), "checking " + batch.origin);
    const auto per_run = JudgeOf(problem).gives_many_cases ? std::ssize(batch.cases) : 1;
    for (auto next = batch.cases.begin(); next != batch.cases.end(); next += per_run) {
      std::vector<size_t> left = race.Left();
      std::erase_if(left, [&](size_t program) { return program < first; });
      if (left.empty()) return void(race.result.checked_cases = 0);
      const Cases cases(next, next + per_run);
      Trial trial(race.lineup,
                  InputOf(problem, cases, absl::StrFormat("from %s, seed %d", batch.origin, seed)),
                  left);
      for (auto& [program, failure] : trial.failures)
        failure = Shrunk(problem, sizes, cases, trial, race.lineup.programs[program], program);
      race.Record(trial);
      race.result.checked_cases += cases.size();
    }
  }
}

RaceResult RacePrograms(const Problem& problem, std::vector<Program> programs,
                        const RaceRules& rules, const Invocation& invocation) {
  const Problem& original = JudgeOf(problem).original;
  const std::string ours = "algorace solve";
  RaceResult start = {problem.name, "program", "run", problem.judge_size,
                      rules.baseline.empty() ? ours : rules.baseline};
  start.summary = problem.summary;
  start.checked_size = original.most_size;
  start.heats = rules.Heats();
  programs.insert(programs.begin(),
                  {ShellWord(ThisExecutable().string()) + " solve " + ShellWord(problem.name),
                   programs[0].timeout});
  ProgramRace race(start, {programs}, invocation);
  race.result.entrants[0].name = ours;
  IndexOf(NamesOf(race.result.entrants), start.baseline, "baseline");
  CheckPrograms(problem, {original.least_size, original.most_size}, rules.seed, 1, race);

  const auto cases = [&](size_t workload, uint64_t size, size_t how_many) {
    return MakePool(original, workload, size, Random(rules.seed), how_many, INFINITY);
  };
  const size_t count = JudgeOf(problem).gives_many_cases ? kCasesPerRun : 1;
  std::vector<ProgramInput> inputs;
  inputs.reserve(start.heats.size());
  for (const Heat& heat : start.heats) {
    inputs.push_back(InputOf(
        original, cases(FindWorkload(original, heat.workload), heat.size, count),
        absl::StrFormat("on %s at size %d, seed %d", heat.workload, heat.size, rules.seed)));
  }
  race.Time(inputs, Text(original, cases(0, original.least_size, 1)));
  return race.result;
}

}  // namespace algorace
