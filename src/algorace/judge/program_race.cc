#include "algorace/judge/program_race.h"

#include "absl/strings/str_format.h"
#include "algorace/base/names.h"
#include "algorace/base/quote.h"
#include "algorace/judge/batches.h"
#include "algorace/os/files.h"
#include "algorace/program/process_race.h"

namespace algorace {
namespace {

constexpr size_t kCasesPerRun = 1000;  // Where the judge gives more than one.

void TimeRace(const Problem& original, const std::vector<Program>& programs, size_t count,
              uint64_t seed, RaceResult& race, RacedProblem& results) {
  Random random(seed);
  Spool input;
  Spool expected;
  for (size_t i = 0; i < count; ++i) {
    const Cases one =
        WorkloadBatch(original, FindWorkload(original, race.workload), race.size, 1, random).cases;
    input.Append(Text(original, one));
    expected.Append(RightAnswers(original, one));
  }
  TimeProcesses(results, race, [&](size_t variant, int core) {
    const Judged run = Try(programs[variant], input.text(), expected.text(), core);
    if (!run.fault.empty()) {
      results.variants[variant].failure = absl::StrFormat(
          "%s (on %s at size %d, seed %d)\n", run.fault, race.workload, race.size, seed);
    }
    return run.ran.outcome;
  });
}

}  // namespace

RacedProblem RacePrograms(const Problem& problem, const std::vector<Program>& programs,
                          const RaceRules& rules, const Progress& progress) {
  const Problem& original = JudgeOf(problem).original;
  const std::string ours = "algorace solve";
  RacedProblem results{problem.name, "program", "run", problem.judge_size,
                       rules.baseline.empty() ? ours : rules.baseline};
  results.summary = problem.summary;
  std::vector<Program> all = {
      {ShellWord(ThisExecutable().string()) + " solve " + ShellWord(problem.name),
       programs[0].timeout}};
  results.variants.push_back({ours});
  for (const Program& program : programs) {
    all.push_back(program);
    results.variants.push_back({program.command});
  }
  IndexOf(NamesOf(results.variants), results.baseline, "baseline");
  results.checked_size = original.most_size;
  for (size_t i = 1; i < all.size(); ++i) {
    const Checked checked = CheckProgram(problem, all[i], {original.least_size, original.most_size},
                                         rules.seed, progress);
    results.variants[i].failure = checked.failure;
    if (checked.failure.empty()) results.checked_cases = checked.passed;
  }
  for (const std::string& workload : rules.workloads) {
    for (const uint64_t size : rules.sizes) AddRace(results, workload, size);
  }
  CountComparisons(results);

  RaceResult startup = {original.workloads[0].name, original.least_size, results.races[0].samples};
  TimeRace(original, all, 1, rules.seed, startup, results);
  double done = 0;
  for (RaceResult& race : results.races) {
    progress(done++ / static_cast<double>(results.races.size()), "racing " + problem.name);
    TimeRace(original, all, JudgeOf(problem).gives_many_cases ? kCasesPerRun : 1, rules.seed, race,
             results);
  }
  Conclude(results, {startup});
  return results;
}

}  // namespace algorace
