#include "algorace/cli/compare.h"

#include <algorithm>

#include "algorace/base/names.h"
#include "algorace/base/simd.h"
#include "algorace/cli/out_folder.h"
#include "algorace/decide/verdict.h"
#include "algorace/judge/catalog.h"
#include "algorace/judge/forms.h"
#include "algorace/judge/judge.h"
#include "algorace/judge/submissions.h"
#include "algorace/os/terminal.h"
#include "algorace/rank/growth.h"
#include "algorace/report/note.h"
#include "algorace/report/results_report.h"
#include "algorace/subjects/count/callgrind.h"

namespace algorace::cli {
namespace {

constexpr double kLeastTextTimeout = 60;  // Seconds, since one call reads a whole file.

void SchedulePrograms(const Problem& problem, const CompareOptions& options, Schedule& schedule) {
  if (options.metrics.NeedsValgrind()) throw Error("--program is measured by time only");
  CheckNames({&problem}, options);
  RaceRules rules = *Narrow(problem, options, options.full);
  const Problem& original = JudgeOf(problem).original;
  if (options.sizes.empty())
    rules.sizes = options.full ? original.sizes : std::vector{problem.judge_size};
  for (const uint64_t size : rules.sizes) CheckSize(original, size, "the original judge's limits");
  rules.baseline = options.baseline.value_or("");
  std::vector<Program> programs;
  for (const std::string& command : options.programs)
    programs.push_back({command, options.timeout, options.most_bytes});
  schedule.races.emplace_back([=, &problem] {
    return std::vector{RacePrograms(problem, programs, rules, options.invocation)};
  });
}

RaceResult RaceText(const Problem& problem, const CompareOptions& options) {
  Worker worker = WorkerFor(problem, options);
  worker.problem = AsText(problem);
  worker.form = {"text"};
  worker.timeout = std::max(worker.timeout, kLeastTextTimeout);
  worker.invocation = {};
  RaceResult results = RunRace({worker}, {.workloads = {"random"},
                                          .sizes = worker.problem.sizes,
                                          .baseline = worker.problem.baseline,
                                          .seed = options.seed});
  results.kind = "text";
  return results;
}

// The one that --baseline names, with or without its toolchain, or else the problem's own.
std::string BaselineOf(const std::vector<Worker>& workers, const CompareOptions& options) {
  for (const Worker& worker : workers) {
    for (const std::string& name : NamesOf(worker.problem.variants)) {
      std::string raced = EntrantName(worker, name);
      if (options.baseline == name || options.baseline == raced) return raced;
    }
  }
  return EntrantName(workers[0], workers[0].problem.baseline);
}

void Warn(const Worker& worker, const CompareOptions& options, std::set<std::string>& warnings) {
  for (const Problem::Variant& variant : worker.problem.variants) {
    const detail::Toolchain& toolchain = variant.toolchain;
    if (toolchain.optimised && !toolchain.sanitized) continue;
    warnings.insert(std::string(toolchain.sanitized ? "code with sanitizers" : "unoptimised code") +
                    " is raced, so its times mean little (" + toolchain.compiler + " " +
                    toolchain.flags + ")");
  }
  if ((options.metrics.instructions || options.growth || options.why) &&
      CurrentTarget().starts_with("AVX3")) {
    warnings.insert(
        "Valgrind cannot run AVX-512, so code that chooses it at run time is counted with AVX2; "
        "see --target");
  }
}

}  // namespace

void CompareOptions::Declare(Arguments& arguments) {
  Selection::Declare(arguments, "Race only this variant and the baseline",
                     "Use this workload (default random), or a pattern of it: random:rising");
  arguments.Unrepeated(
      arguments.add_flag("--full", full, "Use every workload and size, and all rounds"));
  arguments.Unrepeated(
      arguments.Add("--baseline", "NAME", baseline, "Give speed-ups over this variant"));
  arguments.Metric(metrics);
  arguments.Why(why);
  arguments.Unrepeated(arguments.add_flag(
      "--growth", growth,
      "Find each variant's orders of time and memory, and enforce a declared one; needs "
      "Valgrind"));
  arguments.add_flag("--strict", strict,
                     "With --growth, hold the worst order on any pattern to the declared one too");
  arguments.Add("--skip-pattern", "NAME", skipped_patterns,
                "Leave out a pattern that breaks a precondition: least, random:least, or all");
  arguments.Out(out, "Also write results.json, report.html and note.md with its plots there");
}

Schedule ScheduleRaces(const std::vector<std::vector<Worker>>& problems,
                       const CompareOptions& options) {
  if (options.target) PinTarget(*options.target);
  std::vector<const Problem*> all;
  Names baselines;
  for (const std::vector<Worker>& workers : problems) {
    for (const Worker& worker : workers) all.push_back(&worker.problem);
    baselines.push_back(BaselineOf(workers, options));
  }
  CheckNames(all, options);
  for (const std::string& name : options.skipped_patterns)
    CheckKnown(all, SkippableNames, name, "pattern");
  if (options.baseline && std::ranges::count(baselines, *options.baseline) == 0) {
    CheckNames(all, {.variants = {*options.baseline}});
  }

  Schedule schedule = {.repeat = options.invocation.typed};
  for (size_t i = 0; i < problems.size(); ++i) {
    std::optional<RaceRules> rules;
    for (const Worker& worker : problems[i]) {
      if (!rules) rules = Narrow(worker.problem, options, options.full);
    }
    if (!rules) continue;
    rules->baseline = baselines[i];
    rules->patterns = true;
    rules->skipped_patterns = options.skipped_patterns;
    rules->settles_early = !options.full;
    rules->strict = options.strict;
    rules->growth = options.growth;
    rules->metrics = options.metrics;
    rules->metrics.time |= !options.metrics.instructions;  // Memory ranks nothing.
    rules->why = options.why;
    rules->metrics.time |= options.why;
    for (const Worker& worker : problems[i]) Warn(worker, options, schedule.warnings);
    const std::vector<Worker>& workers = problems[i];
    if (options.growth) RequireKnownNames(workers[0].problem);
    schedule.races.emplace_back([=] { return std::vector{RunRace(workers, *rules)}; });
    if (options.text)
      schedule.races.emplace_back(
          [=] { return std::vector{RaceText(workers[0].problem, options)}; });
  }
  if (schedule.races.empty()) {
    throw Error("nothing is selected: no problem has both that variant and that workload");
  }
  if (options.metrics.NeedsValgrind() || options.growth) RequireValgrind();
  return schedule;
}

int RunSchedule(const Schedule& schedule, uint64_t seed, const std::optional<std::string>& folder) {
  const OutFolder out(folder,
                      Pattern(std::string(R"(^results\.json$|^report\.html$)") +
                              (schedule.repeat.empty() ? "" : std::string("|") + kNoteFiles)));
  Results results;
  for (const auto& run : schedule.races)
    std::ranges::move(run(), std::back_inserter(results.races));
  results.context = TakeContext(results.races, seed);
  results.context.warnings = {schedule.warnings.begin(), schedule.warnings.end()};
  for (const RaceResult& race : results.races) {
    for (const std::string& warning : race.warnings) {
      if (std::ranges::count(results.context.warnings, warning) == 0)
        results.context.warnings.push_back(warning);
    }
  }

  std::map<std::string, std::string> files;
  if (folder) {
    if (!schedule.repeat.empty()) files = DrawNote(results, schedule.repeat);
    files["results.json"] = FormatResults(results);
    files["report.html"] = DrawResults(results, "html");
  }
  out.Deliver(DrawResults(results, "text", WantsColour()), files);
  bool measured = false;
  for (const RaceResult& race : results.races) {
    if (std::ranges::any_of(race.entrants, &Entrant::Failed)) return 1;
    measured |= std::ranges::any_of(race.heats, &Heat::Runners);
  }
  for (const RaceResult& race : results.races) {
    if (race.unfinished) throw Error(race.warnings.back());
  }
  for (const RaceResult& race : results.races) {
    if (race.over_budget ||
        !std::ranges::all_of(race.entrants, &std::string::empty, &Entrant::undecided))
      return kInconclusiveStatus;
  }
  if (!measured) throw Error("nothing was measured: every variant was skipped");
  return 0;
}

int Compare(const Catalog& catalog, Arguments& arguments) {
  CompareOptions options;
  arguments.Add("PROBLEM", "", options.problems, "Race only these problems");
  options.Declare(arguments);
  if (HasJudge(catalog)) {
    arguments.Unrepeated(
        arguments.add_flag("--text", options.text, "Also race from text to answer"));
    arguments
        .Add("--program", "COMMAND", options.programs, "Race this shell command against `solve`")
        ->excludes("--variant", "--target", "--text", "--growth", "--strict", "--skip-pattern",
                   "--why");
  }
  options.invocation = arguments.Parse();

  const std::vector<const Problem*> problems = CatalogAccess::Select(catalog, options.problems);
  Schedule schedule;
  if (options.programs.empty()) {
    std::vector<std::vector<Worker>> workers;
    workers.reserve(problems.size());
    for (const Problem* problem : problems) workers.push_back({WorkerFor(*problem, options)});
    schedule = ScheduleRaces(workers, options);
  } else {
    RequireOneProblem(options.problems);
    SchedulePrograms(*problems[0], options, schedule);
  }
  return RunSchedule(schedule, options.seed, options.out);
}

}  // namespace algorace::cli
