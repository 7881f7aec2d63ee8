#include <utility>

#include "algorace/base/names.h"
#include "algorace/base/quote.h"
#include "algorace/check/trials.h"
#include "algorace/core/random.h"
#include "algorace/os/files.h"
#include "algorace/race/contests.h"
#include "algorace/stats/intervals.h"

namespace algorace {
namespace {

constexpr size_t kCasesPerRun = 1000;  // Where the judge gives more than one.

// Wall time from start to exit. Every run's answer is checked.
Race RunRace(const Plan& plan, const std::vector<Program>& programs, size_t workload, uint64_t size,
             size_t count, Contest& contest) {
  const Problem& problem = *plan.problem;
  Random random(plan.seed);
  const Cases cases = WorkloadTrial(problem, workload, size, count, Limits::kJudge, random).cases;
  const std::string input = problem.Text(cases);
  const std::string expected = RightAnswers(problem, cases);

  Race race{problem.workloads()[workload].name, size};
  std::vector<Sampler> samplers;
  for (size_t i = 0; i < programs.size(); ++i) {
    race.entries.push_back({.skipped = contest.entrants[i].failure.empty() ? "" : "wrong"});
    samplers.emplace_back([&, i]() -> Measured<double> {
      const Attempt attempt = Try(programs[i], input, expected);
      if (attempt.fault == Attempt::Fault::kNone) return attempt.outcome.seconds * 1e9;
      return Status{attempt.fault == Attempt::Fault::kHang ? Status::kHung : Status::kFailed,
                    attempt.Describe()};
    });
  }
  TimeRace(samplers, contest, race, plan.Progress(contest));
  return race;
}

}  // namespace

Contest RacePrograms(const Plan& plan, const std::vector<Program>& programs,
                     const std::string& baseline) {
  const ProblemInfo& info = plan.problem->info();
  const std::string ours = "algorace solve";
  Contest contest{info.name, "program", "run", info.sizes.judge.most,
                  baseline.empty() ? ours : baseline};
  // Ours goes through the shell too, so that all pay the same to start.
  std::vector<Program> all = {
      {ShellWord(ThisExecutable().string()) + " solve " + ShellWord(info.name),
       programs[0].timeout}};
  contest.entrants.push_back({ours});
  for (const Program& program : programs) {
    all.push_back(program);
    contest.entrants.push_back({program.command});
  }
  IndexOf(NamesOf(contest.entrants), contest.baseline, "baseline");
  for (size_t i = 1; i < all.size(); ++i) {
    contest.entrants[i].failure = CheckProgram(*plan.problem, all[i], plan.seed).failure;
  }

  const Race startup = RunRace(plan, all, 0, info.sizes.judge.least, 1, contest);
  for (const size_t workload : plan.workloads) {
    for (const uint64_t size : plan.sizes) {
      Race race = RunRace(plan, all, workload, size, info.judge_gives_many_cases ? kCasesPerRun : 1,
                          contest);
      for (size_t i = 0; i < all.size(); ++i) {
        const std::vector<double>& times = startup.entries[i].nanoseconds;
        if (!times.empty()) race.entries[i].startup_nanoseconds = Median(times).value;
      }
      contest.races.push_back(std::move(race));
    }
  }
  return contest;
}

}  // namespace algorace
