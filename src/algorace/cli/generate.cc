#include <algorithm>

#include "absl/strings/str_format.h"
#include "algorace/cli/commands.h"
#include "algorace/cli/sizes.h"
#include "algorace/judge/batches.h"
#include "algorace/judge/catalog.h"
#include "algorace/judge/judge.h"
#include "algorace/judge/test_files.h"
#include "algorace/os/files.h"
#include "algorace/os/terminal.h"

namespace algorace::cli {
namespace {

// One case per file, which every judge's format allows.
void WriteJudgeTests(const Problem& problem, const std::vector<Batch>& batches,
                     const std::filesystem::path& folder) {
  std::vector<TestFile> tests;
  for (const Batch& batch : batches) {
    for (size_t i = 0; i < batch.cases.size(); ++i) {
      const std::span one(&batch.cases[i], 1);
      tests.push_back({folder / absl::StrFormat("%s-%03d.in", batch.origin, i + 1),
                       Text(problem, one), RightAnswers(problem, one)});
    }
  }
  MakeFolder(folder);
  WriteTests(tests);
  Say(absl::StrFormat("wrote %d tests to %s", tests.size(), folder.string()));
}

}  // namespace

int Generate(const Catalog& catalog, const GenerateOptions& options) {
  const Problem& ours = CatalogAccess::Find(catalog, options.problem);
  const Problem& original = JudgeOf(ours).original;
  const Problem& problem = options.tests ? original : ours;
  const size_t workload = FindWorkload(problem, options.workload.value_or("random"));
  const uint64_t size = options.size ? ParseSize(*options.size) : original.most_size;
  const uint64_t count = options.cases.value_or(1);
  CheckSize(problem, size, options.tests ? "the original judge's limits" : "the limits");
  Random random(options.seed);

  if (options.tests) {
    if (count == 0) throw Error("--cases 0 would write no test");
    const bool narrowed = options.workload || options.size || options.cases;
    WriteJudgeTests(problem,
                    narrowed ? std::vector{WorkloadBatch(problem, workload, size, count, random)}
                             : JudgeBatches(problem, options.seed),
                    *options.tests);
    return 0;
  }
  std::string text;
  for (uint64_t made = 1; made <= count; ++made) {
    text += problem.show_input(problem.workloads[workload].generate(size, random));
    if (text.size() < size_t{1} << 16 && made < count) continue;
    Print(text);
    text.clear();
  }
  return 0;
}

}  // namespace algorace::cli
