#include "algorace/judge/program_race.h"

#include <utility>

#include "absl/strings/str_format.h"
#include "algorace/base/names.h"
#include "algorace/base/quote.h"
#include "algorace/judge/batches.h"
#include "algorace/judge/judge.h"
#include "algorace/os/files.h"
#include "algorace/stats/intervals.h"
#include "algorace/stats/rounds.h"

namespace algorace {
namespace {

constexpr size_t kCasesPerRun = 1000;  // Where the judge gives more than one.

// Wall time from start to exit. Every run's answer is checked.
void TimeRace(const Problem& original, const std::vector<Program>& programs, size_t count,
              uint64_t seed, RaceResult& race, RacedProblem& results) {
  Random random(seed);
  const size_t workload = FindWorkload(original, race.workload);
  const Cases cases = WorkloadBatch(original, workload, race.size, count, random).cases;
  const std::string input = Text(original, cases);
  const std::string expected = RightAnswers(original, cases);

  std::vector<Series> all;
  for (size_t i = 0; i < programs.size(); ++i) {
    all.push_back({[&, i]() -> Measured<double> {
      const Judged run = Try(programs[i], input, expected);
      if (run.fault == Judged::Fault::kNone) return Stored(run.outcome.seconds * 1e9);
      return Status{Status::kFailed, run.Describe()};
    }});
    if (!results.variants[i].failure.empty()) all.back().status = {Status::kSkipped};
  }
  const size_t rounds = RoundsFor(ErrorRate(results), Period(all.size()), 0.2);
  for (size_t round = 0; round < rounds; ++round) SampleEach(all, round);
  for (size_t i = 0; i < all.size(); ++i) {
    race.samples[i].nanoseconds = all[i].samples;
    if (all[i].status.kind != Status::kFailed) continue;
    results.variants[i].failure = absl::StrFormat(
        "%s (on %s at size %d, seed %d)\n", all[i].status.message, race.workload, race.size, seed);
  }
}

}  // namespace

RacedProblem RacePrograms(const Problem& problem, const std::vector<Program>& programs,
                          const RaceRules& rules, const Progress& progress) {
  const Problem& original = JudgeOf(problem).original;
  const std::string ours = "algorace solve";
  RacedProblem results{problem.name, "program", "run", problem.judge_size,
                       rules.baseline.empty() ? ours : rules.baseline};
  // Ours goes through the shell too, so that all pay the same to start.
  std::vector<Program> all = {
      {ShellWord(ThisExecutable().string()) + " solve " + ShellWord(problem.name),
       programs[0].timeout}};
  results.variants.push_back({ours});
  for (const Program& program : programs) {
    all.push_back(program);
    results.variants.push_back({program.command});
  }
  IndexOf(NamesOf(results.variants), results.baseline, "baseline");
  std::vector<Samples> blank(all.size());
  for (size_t i = 1; i < all.size(); ++i) {
    results.variants[i].failure = CheckProgram(problem, all[i], rules.seed, progress).failure;
    if (!results.variants[i].failure.empty()) blank[i].skipped = "wrong";
  }
  for (const std::string& workload : rules.workloads) {
    for (const uint64_t size : rules.sizes) results.races.push_back({workload, size, blank});
  }
  CountComparisons(results);

  RaceResult startup = {original.workloads[0].name, original.least_size, blank};
  TimeRace(original, all, 1, rules.seed, startup, results);
  double done = 0;
  for (RaceResult& race : results.races) {
    progress(done++ / static_cast<double>(results.races.size()), "racing " + problem.name);
    TimeRace(original, all, JudgeOf(problem).gives_many_cases ? kCasesPerRun : 1, rules.seed, race,
             results);
  }
  for (RaceResult& race : results.races) {
    for (size_t i = 0; i < all.size(); ++i) {
      if (results.variants[i].failure.empty()) {
        race.samples[i].startup_nanoseconds = Median(startup.samples[i].nanoseconds).value;
      } else if (blank[i].skipped.empty()) {
        race.samples[i] = {.skipped = "failed"};
      }
    }
  }
  return results;
}

}  // namespace algorace
