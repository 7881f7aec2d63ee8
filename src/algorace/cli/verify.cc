#include "algorace/subjects/function/verify.h"

#include <algorithm>

#include "absl/strings/str_format.h"
#include "algorace/base/names.h"
#include "algorace/base/quote.h"
#include "algorace/base/simd.h"
#include "algorace/cli/selection.h"
#include "algorace/cli/sizes.h"
#include "algorace/judge/catalog.h"
#include "algorace/judge/forms.h"
#include "algorace/judge/judge.h"
#include "algorace/judge/submissions.h"
#include "algorace/os/terminal.h"
#include "algorace/rank/steps.h"
#include "algorace/subjects/command/test_files.h"
#include "algorace/subjects/count/callgrind.h"

namespace algorace::cli {
namespace {

// A fixed test cannot be left out as lightly as a generated case.
constexpr double kTestSteps = 6e8;

struct VerifyOptions : Selection {
  std::optional<std::string> tests;
  bool growth = false;
  std::optional<std::string> program;
};

// Prints one line per check, and keeps the score.
class Scoreboard {
 public:
  void Add(const std::string& subject, bool ok, const std::string& detail) {
    Print(absl::StrFormat("%-4s %s: %s", ok ? "ok" : "FAIL", subject, detail));
    ++(ok ? passed_ : failed_);
  }

  void Add(const std::string& subject, const Tally& tally, const char* unit) {
    if (tally.checked == 0) {
      return Skip(subject, tally.unchecked > 0 ? "unchecked, since no other variant answered"
                                               : "too slow for all of them");
    }
    std::string detail = Plural(tally.checked, unit);
    if (tally.unchecked > 0) absl::StrAppendFormat(&detail, "; %d more unchecked", tally.unchecked);
    if (tally.spared > 0) absl::StrAppendFormat(&detail, "; too slow for %d more", tally.spared);
    Add(subject, true, detail + "\n");
  }

  static void Skip(const std::string& subject, const std::string& reason) {
    Print("skip " + subject + ": " + reason + "\n");
  }

  int ExitStatus() const {
    if (passed_ + failed_ == 0) throw Error("nothing was checked");
    return failed_ > 0 ? 1 : 0;
  }

 private:
  size_t passed_ = 0;
  size_t failed_ = 0;
};

std::string FullName(const Problem& problem, size_t variant) {
  return problem.name + "/" + problem.variants[variant].name;
}

// Reports the failures among the variants that were asked for, and of the reference. Returns the
// tallies of the others.
std::map<size_t, Tally> CheckVariants(const Worker& worker, CheckJob job, const Names& wanted,
                                      Scoreboard& scoreboard) {
  const Problem& problem = worker.problem;
  for (size_t variant = 0; variant < problem.variants.size(); ++variant) {
    if (wanted.empty() || std::ranges::count(wanted, problem.variants[variant].name) > 0) {
      job.variants.push_back(variant);
    }
  }
  const Verified verified = algorace::Verify(worker, job);
  std::map<size_t, Tally> tallies;
  for (const size_t variant : job.variants) tallies[variant] = verified.survivors.tallies[variant];
  for (const auto& [variant, failure] : verified.failures) {
    if (tallies.erase(variant) == 0 && variant != kReference) continue;
    scoreboard.Add(FullName(problem, variant), false,
                   Describe(Locate(problem, failure, job.seed), worker.invocation));
  }
  return tallies;
}

void CheckGrowth(const Worker& worker, const std::map<size_t, Tally>& sound, uint64_t seed,
                 Scoreboard& scoreboard) {
  for (const auto& [variant, tally] : sound) {
    const std::string name = FullName(worker.problem, variant);
    if (!worker.problem.variants[variant].steps) {
      Scoreboard::Skip(name, "declares no steps");
      continue;
    }
    ShowProgress(0, "counting " + name);
    const std::optional<Series> rates = InstructionsPerStep(worker, variant, seed);
    if (!rates) {
      scoreboard.Add(name, false, "declares too many steps to be counted at two sizes\n");
      continue;
    }
    const bool kept = KeepsItsSteps(*rates);
    scoreboard.Add(name, kept,
                   absl::StrFormat("%s%.3g instructions per step at size %d, %.3g at %d (%s)\n",
                                   kept ? "" : "grows faster than it declares: ",
                                   rates->amounts.front(), rates->sizes.front(),
                                   rates->amounts.back(), rates->sizes.back(), rates->workload));
  }
}

void CheckGenerated(const Problem& problem, const RaceRules& rules, const VerifyOptions& options,
                    Scoreboard& scoreboard) {
  const Worker worker = WorkerFor(problem, options);
  // For growth, only failures at small sizes matter, which would spoil the counts.
  CheckJob job = {.sizes = options.growth ? std::vector<uint64_t>() : rules.sizes,
                  .seed = rules.seed};
  for (const std::string& name : rules.workloads)
    job.workloads.push_back(FindWorkload(problem, name));
  const std::map<size_t, Tally> sound = CheckVariants(worker, job, rules.variants, scoreboard);
  if (options.growth) return CheckGrowth(worker, sound, rules.seed, scoreboard);
  for (const auto& [variant, tally] : sound)
    scoreboard.Add(FullName(problem, variant), tally, "case");
}

// One problem's test files.
struct TestFolder {
  std::string path;
  Names skipped{};
  std::vector<TestPaths> tests = FindTests(path, skipped);
};

// The tests are in DIR/PROBLEM or, if just one problem was named, anywhere in DIR but in the folder
// of another problem.
TestFolder FolderOf(const Problem& problem, const Catalog& catalog, const VerifyOptions& options) {
  Names others;
  for (const Problem* other : CatalogAccess::Select(catalog)) {
    if (other != &problem) others.push_back(other->name);
  }
  if (options.problems.size() == 1) return {*options.tests, others};
  return {std::filesystem::path(*options.tests) / problem.name};
}

void CheckTests(const Problem& problem, const TestFolder& folder, const VerifyOptions& options,
                Scoreboard& scoreboard) {
  Worker worker = WorkerFor(problem, options);
  worker.problem = AsTests(problem, folder.path, folder.skipped);
  worker.form = {"tests", folder.path};
  worker.form.insert(worker.form.end(), folder.skipped.begin(), folder.skipped.end());
  for (const auto& [variant, tally] :
       CheckVariants(worker, {.seed = options.seed, .most_steps = kTestSteps}, options.variants,
                     scoreboard)) {
    if (variant != kReference) scoreboard.Add(FullName(worker.problem, variant), tally, "test");
  }
}

// One size is the largest.
Range JudgedSizes(const Problem& original, const Names& words) {
  if (words.empty()) return {original.least_size, original.most_size};
  const std::vector<uint64_t> sizes = ParseSizes(words);
  const Range range = {
      sizes.size() > 1 ? std::max(sizes.front(), original.least_size) : original.least_size,
      sizes.back()};
  CheckSize(original, range.most, "the original judge's limits");
  return range;
}

void CheckOneProgram(const Problem& problem, const std::optional<TestFolder>& folder,
                     const VerifyOptions& options, Scoreboard& scoreboard) {
  ProgramRace race({}, {{{*options.program, options.timeout, options.most_bytes}}},
                   options.invocation);
  if (!folder) {
    CheckPrograms(problem, JudgedSizes(JudgeOf(problem).original, options.sizes), options.seed, 0,
                  race);
  }
  for (size_t i = 0; folder && i < folder->tests.size() && !race.Left().empty(); ++i) {
    const Test test = ReadTest(folder->tests[i]);
    const std::string where = "on " + Printable(folder->tests[i].input.string());
    race.Record(Trial(race.lineup, {Spooled(test.input), Spooled(test.expected), where}, {0}));
    ++race.result.checked_cases;
  }
  const std::string name = Quote(*options.program);
  if (race.Left().empty()) return scoreboard.Add(name, false, race.result.entrants[0].failure);
  scoreboard.Add(name, Tally{race.result.checked_cases}, folder ? "test" : "case");
}

// With several problems, nothing says whose these are.
void NameStrayTests(const Catalog& catalog, const std::string& folder) {
  Names all;
  for (const Problem* problem : CatalogAccess::Select(catalog)) all.push_back(problem->name);
  const std::vector<TestPaths> stray = FindTests(folder, all);
  if (stray.empty()) return;
  Scoreboard::Skip(
      Printable((stray[0].input.empty() ? stray[0].answer : stray[0].input).string()),
      Plural(stray.size(), "test") + " in no problem's folder; name one PROBLEM to check those");
}

}  // namespace

int Verify(const Catalog& catalog, Arguments& arguments) {
  VerifyOptions options;
  arguments.Add("PROBLEM", "", options.problems, "Check only this problem");
  options.Declare(arguments, "Check only this variant", "At large sizes, check only this workload");
  arguments.Unrepeated(arguments
                           .add_flag("--growth", options.growth,
                                     "Check declared steps by instruction counts; needs Valgrind")
                           ->excludes("--workload", "--size"));
  if (HasJudge(catalog)) {
    arguments
        .Add("--tests", "DIR", options.tests, "Check the tests there, such as NAME.in and NAME.out")
        ->excludes("--growth", "--workload", "--size");
    arguments.Add("--program", "COMMAND", options.program, "Check this shell command instead")
        ->excludes("--variant", "--growth", "--workload", "--target");
  }
  options.invocation = arguments.Parse();

  if (options.program) RequireOneProblem(options.problems);
  if (options.target) PinTarget(*options.target);
  const std::vector<const Problem*> problems = CatalogAccess::Select(catalog, options.problems);
  CheckNames(problems, options);
  if (options.growth) RequireValgrind();
  if (options.tests && options.problems.size() != 1) NameStrayTests(catalog, *options.tests);
  Scoreboard scoreboard;
  bool any_test = false;
  for (const Problem* problem : problems) {
    const std::optional<RaceRules> rules = Narrow(*problem, options, /*full=*/true);
    const auto folder =
        options.tests ? std::optional(FolderOf(*problem, catalog, options)) : std::nullopt;
    if (!rules || (folder && (folder->tests.empty() || !problem->judge))) continue;
    if (folder) RequirePartners(folder->tests);
    any_test = true;
    if (options.program) {
      CheckOneProgram(*problem, folder, options, scoreboard);
    } else if (folder) {
      CheckTests(*problem, *folder, options, scoreboard);
    } else {
      CheckGenerated(*problem, *rules, options, scoreboard);
    }
  }
  if (options.tests && !any_test) {
    throw Error("found no test in " + *options.tests +
                "; expected pairs such as NAME.in and NAME.out, in a subfolder named after the "
                "problem unless one PROBLEM is given");
  }
  return scoreboard.ExitStatus();
}

}  // namespace algorace::cli
