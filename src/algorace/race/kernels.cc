#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "algorace/check/variant.h"
#include "algorace/core/pool.h"
#include "algorace/os/terminal.h"
#include "algorace/race/contests.h"
#include "algorace/suite/callgrind.h"

namespace algorace {
namespace {

Sampler PerItem(const Suite& suite, const std::string& name) {
  return [suite, name]() -> Measured<double> {
    const Measured<Recorded> run = Find(suite.Record({name}, kSampleSeconds), name);
    if (!run.ok()) return run.status;
    return 1e9 / run->items_per_second;
  };
}

void CountRace(const Suite& suite, const std::vector<std::string>& names,
               const std::vector<double>& items, Race& race) {
  std::vector<std::string> counted;
  for (size_t i = 0; i < names.size(); ++i) {
    if (race.entries[i].skipped.empty()) counted.push_back(names[i]);
  }
  if (counted.empty()) return;
  const std::vector<Count> counts = CountOnce(suite, counted);
  auto count = counts.begin();
  for (size_t i = 0; i < names.size(); ++i) {
    if (!race.entries[i].skipped.empty()) continue;
    race.entries[i].instructions = count->instructions / items[i];
    race.entries[i].branch_misses = count++->branch_misses / items[i];
  }
}

Race RunRace(const Plan& plan, const Pool& pool, const std::vector<size_t>& variants,
             Contest& contest) {
  const Problem& problem = *plan.problem;
  Suite suite = OwnSuite(plan.suite_arguments);
  suite.arguments.push_back(absl::StrCat("--size=", pool.size));
  const Cases cases = pool.Make();

  Race race{problem.workloads()[pool.workload].name, pool.size};
  std::vector<std::string> names;
  std::vector<Sampler> samplers;
  std::vector<double> items;
  for (size_t i = 0; i < variants.size(); ++i) {
    const Entrant& entrant = contest.entrants[i];
    const Share share = ShareOf(problem, variants[i], cases);
    Entry& entry = race.entries.emplace_back();
    entry.skipped = entrant.failure.empty() ? SkipReason(problem, variants[i], cases[0]) : "wrong";
    if (entry.skipped.empty() && share.cases < cases.size()) {
      entry.note = absl::StrFormat("first %d of %d cases", share.cases, cases.size());
    }
    names.push_back(pool.BenchmarkName(entrant.name));
    samplers.push_back(PerItem(suite, names.back()));
    items.push_back(share.items);
  }
  const double progress = plan.Progress(contest);
  if (plan.by_time) TimeRace(samplers, contest, race, progress);
  if (plan.by_instructions) {
    ShowProgress(progress, "counting " + contest.problem + " " + race.workload);
    CountRace(suite, names, items, race);
  }
  return race;
}

}  // namespace

Contest RaceKernels(const Plan& plan, const std::vector<size_t>& variants, size_t baseline) {
  const Problem& problem = *plan.problem;
  const ProblemInfo& info = problem.info();
  Contest contest{info.name, "kernel", info.item, info.sizes.judge.most,
                  problem.variants()[baseline].name};
  ShowProgress(0, "verifying " + info.name);
  const std::vector<Trial> trials = ThoroughTrials(problem, plan.seed);
  for (const size_t variant : variants) {
    const VariantInfo& about = problem.variants()[variant];
    contest.entrants.push_back({about.name, about.summary, about.time, about.space,
                                CheckVariant(problem, variant, trials, plan.seed).failure});
  }
  for (const size_t workload : plan.workloads) {
    for (const uint64_t size : plan.sizes) {
      contest.races.push_back(
          RunRace(plan, {&problem, workload, size, plan.seed}, variants, contest));
    }
  }
  return contest;
}

Contest RaceText(const Plan& plan) {
  const ProblemInfo& info = plan.problem->info();
  Contest contest{info.name, "text", info.item, info.sizes.judge.most,
                  std::string(kSolveContestant)};
  contest.entrants = {
      {std::string(kSolveContestant), "iostreams and " + info.baseline},
      {std::string(kSolveAlgorace), "`algorace solve`, with " + info.fastest},
      {.name = std::string(kSolveScan), .summary = "only reads the bytes", .floor = true}};
  const Pool pool = {plan.problem, 0, contest.judge_size, plan.seed};
  Race race{plan.problem->workloads()[0].name, pool.size, std::vector<Entry>(3)};
  std::vector<Sampler> samplers;
  for (const Entrant& entrant : contest.entrants) {
    samplers.push_back(PerItem(OwnSuite(plan.suite_arguments), pool.BenchmarkName(entrant.name)));
  }
  TimeRace(samplers, contest, race, 1);
  contest.races.push_back(race);
  return contest;
}

}  // namespace algorace
