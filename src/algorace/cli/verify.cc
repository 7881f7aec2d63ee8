#include <algorithm>

#include "absl/strings/str_format.h"
#include "algorace/base/quote.h"
#include "algorace/check/growth.h"
#include "algorace/check/variant.h"
#include "algorace/cli/commands.h"
#include "algorace/cli/selection.h"
#include "algorace/judge/program.h"
#include "algorace/os/terminal.h"

namespace algorace::cli {
namespace {

// Prints one line per check, and keeps the score.
class Scoreboard {
 public:
  void Add(const std::string& subject, bool ok, const std::string& detail) {
    Print(absl::StrFormat("%-4s %s: %s", ok ? "ok" : "FAIL", subject, detail));
    ++(ok ? passed_ : failed_);
  }

  void Add(const std::string& subject, const Checked& checked, const char* unit) {
    if (!checked.ok()) return Add(subject, false, checked.failure);
    if (checked.passed == 0) return Print("skip " + subject + ": too slow for all of them\n");
    const std::string spared =
        checked.too_slow > 0 ? absl::StrFormat("; too slow for %d more", checked.too_slow) : "";
    Add(subject, true, absl::StrFormat("%d %s%s\n", checked.passed, unit, spared));
  }

  int ExitStatus() const {
    if (passed_ + failed_ == 0) throw Error("nothing was checked");
    return failed_ > 0 ? 1 : 0;
  }

 private:
  size_t passed_ = 0;
  size_t failed_ = 0;
};

// The tests are in DIR/PROBLEM or, if just one problem was named, in DIR itself.
std::vector<TestFile> FindTests(const Problem& problem, const VerifyOptions& options) {
  const std::filesystem::path folder = *options.tests;
  if (options.problems.size() == 1) {
    if (std::vector<TestFile> tests = ReadTests(folder); !tests.empty()) return tests;
  }
  return ReadTests(folder / problem.info().name);
}

std::string Subject(const Problem& problem, size_t variant) {
  return problem.info().name + "/" + problem.variants()[variant].name;
}

void CheckGrowth(const Problem& problem, const std::vector<size_t>& variants, uint64_t seed,
                 Scoreboard& scoreboard) {
  const std::vector<Growth> results = MeasureGrowth(problem, variants, seed);
  for (size_t i = 0; i < variants.size(); ++i) {
    const Growth& growth = results[i];
    scoreboard.Add(
        Subject(problem, variants[i]), growth.ok(),
        growth.workload.empty()
            ? "declares too many steps to be counted at two sizes\n"
            : absl::StrFormat("%s%.3g instructions per step at size %d, %.3g at %d (%s)\n",
                              growth.ok() ? "" : "grows faster than it declares: ", growth.first,
                              growth.first_size, growth.last, growth.last_size, growth.workload));
  }
}

}  // namespace

int Verify(const Catalog& catalog, const VerifyOptions& options) {
  if (options.program) RequireOneProblem(options.problems);
  const std::vector<const Problem*> problems = CatalogAccess::Select(catalog, options.problems);
  const Selection variants = SelectVariants(problems, options.variants);
  Scoreboard scoreboard;
  bool any_test = false;
  for (size_t i = 0; i < problems.size(); ++i) {
    const Problem& problem = *problems[i];
    const std::vector<TestFile> tests =
        options.tests ? FindTests(problem, options) : std::vector<TestFile>();
    if (variants[i].empty() || (options.tests && tests.empty())) continue;
    any_test = true;
    const char* unit = options.tests ? "tests" : "cases";
    if (options.program) {
      const Program program = {*options.program, options.timeout};
      scoreboard.Add(Quote(program.command),
                     options.tests ? CheckProgram(program, tests)
                                   : CheckProgram(problem, program, options.seed),
                     unit);
    } else if (options.growth) {
      CheckGrowth(problem, variants[i], options.seed, scoreboard);
    } else {
      const std::vector<Trial> trials =
          options.tests ? std::vector<Trial>() : ThoroughTrials(problem, options.seed);
      for (const size_t variant : variants[i]) {
        scoreboard.Add(Subject(problem, variant),
                       options.tests ? CheckVariant(problem, variant, tests)
                                     : CheckVariant(problem, variant, trials, options.seed),
                       unit);
      }
    }
  }
  if (options.tests && !any_test) {
    throw Error("found no test in " + *options.tests +
                "; expected NAME.in and NAME.out in a subfolder named after the problem, or in "
                "the folder itself if one PROBLEM is given");
  }
  return scoreboard.ExitStatus();
}

}  // namespace algorace::cli
