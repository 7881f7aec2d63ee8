#include <algorithm>
#include <functional>
#include <set>

#include "absl/strings/str_cat.h"
#include "algorace/base/simd.h"
#include "algorace/cli/commands.h"
#include "algorace/cli/selection.h"
#include "algorace/os/files.h"
#include "algorace/os/terminal.h"
#include "algorace/race/contests.h"
#include "algorace/report/results_report.h"
#include "algorace/suite/callgrind.h"

namespace algorace::cli {
namespace {

std::vector<uint64_t> Sizes(const Problem& problem, const CompareOptions& options) {
  const ProblemInfo& info = problem.info();
  const Limits limits = options.programs.empty() ? Limits::kAlgorace : Limits::kJudge;
  for (const uint64_t size : options.sizes) problem.CheckSize(size, limits);
  std::set<uint64_t> sizes(options.sizes.begin(), options.sizes.end());
  if (sizes.empty()) {
    sizes.insert(info.sizes.judge.most);
    for (const uint64_t size : options.full ? info.all_sizes : info.quick_sizes) {
      if (limits == Limits::kAlgorace || (options.full && info.sizes.judge.Contains(size))) {
        sizes.insert(size);
      }
    }
  }
  return {sizes.begin(), sizes.end()};
}

// Every name and size is checked here, before the first contest starts.
std::vector<std::function<Contest()>> Schedule(const Catalog& catalog,
                                               const CompareOptions& options) {
  const bool programs = !options.programs.empty();
  if (programs) RequireOneProblem(options.problems);
  if (programs && options.metric != "time") throw Error("--program is measured by time only");
  const std::vector<const Problem*> problems = CatalogAccess::Select(catalog, options.problems);
  const Selection variants = SelectVariants(problems, options.variants);
  const Selection workloads = SelectWorkloads(
      problems, options.workloads.empty() && !options.full ? Names{"random"} : options.workloads);
  const Selection baselines = options.baseline && !programs
                                  ? SelectVariants(problems, {*options.baseline})
                                  : Selection(problems.size());

  std::vector<std::function<Contest()>> contests;
  for (size_t i = 0; i < problems.size(); ++i) {
    if (variants[i].empty() || workloads[i].empty()) continue;
    Plan plan = {.problem = problems[i],
                 .workloads = workloads[i],
                 .sizes = Sizes(*problems[i], options),
                 .seed = options.seed,
                 .by_time = options.metric != "instructions",
                 .by_instructions = options.metric != "time",
                 .suite_arguments = {absl::StrCat("--seed=", options.seed)}};
    if (options.target) plan.suite_arguments.push_back("--target=" + *options.target);
    if (programs) {
      std::vector<Program> all;
      for (const std::string& command : options.programs) all.push_back({command, options.timeout});
      return {[=] { return RacePrograms(plan, all, options.baseline.value_or("")); }};
    }
    const size_t baseline = baselines[i].empty() ? problems[i]->baseline() : baselines[i][0];
    std::set<size_t> raced(variants[i].begin(), variants[i].end());
    raced.insert(baseline);
    contests.emplace_back([=] {
      return RaceKernels(plan, {raced.begin(), raced.end()}, baseline);
    });
    if (options.text) contests.emplace_back([=] { return RaceText(plan); });
  }
  if (contests.empty())
    throw Error("nothing is selected: no problem has both that variant and that workload");
  return contests;
}

}  // namespace

int Compare(const Catalog& catalog, const CompareOptions& options) {
  if (options.target) PinTarget(*options.target);
  const std::vector<std::function<Contest()>> schedule = Schedule(catalog, options);
  if (options.metric != "time") RequireValgrind();
  if (options.metric != "time" && CurrentTarget().starts_with("AVX3")) {
    Say("warning: Valgrind cannot run AVX-512, so the counts are for AVX2; see --target");
  }
#ifndef __OPTIMIZE__
  Say("warning: algorace was built without optimisation, so its times mean little");
#endif
  if (options.out) {
    MakeFolder(*options.out);
    const TemporaryFolder writable(*options.out);  // Better to find out now than after the races.
  }

  Results results{CurrentContext(options.seed)};
  bool failed = false;
  for (const std::function<Contest()>& run : schedule) {
    for (const Entrant& entrant : results.contests.emplace_back(run()).entrants) {
      failed |= !entrant.failure.empty();
    }
  }
  if (options.out) {
    const std::filesystem::path folder = *options.out;
    WriteFile(folder / "results.json", FormatResults(results));
    WriteFile(folder / "report.html", DrawResults(results, "html"));
  }
  Print(DrawResults(results, "text", WantsColour()));
  return failed ? 1 : 0;
}

}  // namespace algorace::cli
