#include <algorithm>

#include "absl/strings/str_format.h"
#include "algorace/check/trials.h"
#include "algorace/cli/commands.h"
#include "algorace/core/random.h"
#include "algorace/judge/program.h"
#include "algorace/judge/test_files.h"
#include "algorace/os/files.h"
#include "algorace/os/terminal.h"

namespace algorace::cli {
namespace {

// One case per file, which every judge's format allows.
void WriteJudgeTests(const Problem& problem, const std::vector<Trial>& trials,
                     const std::filesystem::path& folder) {
  std::vector<TestFile> tests;
  for (const Trial& trial : trials) {
    for (size_t i = 0; i < trial.cases.size(); ++i) {
      const std::span one(&trial.cases[i], 1);
      tests.push_back({folder / absl::StrFormat("%s-%03d.in", trial.origin, i + 1),
                       problem.Text(one), RightAnswers(problem, one)});
    }
  }
  MakeFolder(folder);
  WriteTests(tests);
  Say(absl::StrFormat("wrote %d tests to %s", tests.size(), folder.string()));
}

}  // namespace

int Generate(const Catalog& catalog, const GenerateOptions& options) {
  const Problem& problem = CatalogAccess::Find(catalog, options.problem);
  const size_t workload = problem.FindWorkload(options.workload.value_or("random"));
  const uint64_t size = options.size.value_or(problem.info().sizes.judge.most);
  const uint64_t count = options.cases.value_or(1);
  const Limits limits = options.tests ? Limits::kJudge : Limits::kAlgorace;
  problem.CheckSize(size, limits);
  Random random(options.seed);

  if (options.tests) {
    if (count == 0) throw Error("--cases 0 would write no test");
    const bool narrowed = options.workload || options.size || options.cases;
    WriteJudgeTests(problem,
                    narrowed
                        ? std::vector{WorkloadTrial(problem, workload, size, count, limits, random)}
                        : JudgeTrials(problem, options.seed),
                    *options.tests);
    return 0;
  }
  std::string text;
  for (uint64_t made = 1; made <= count; ++made) {
    const Case input = problem.Generate(workload, size, limits, random);
    text += problem.Text({&input, 1});
    if (text.size() < size_t{1} << 16 && made < count) continue;
    Print(text);
    text.clear();
  }
  return 0;
}

}  // namespace algorace::cli
