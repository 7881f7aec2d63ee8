#include "absl/strings/str_format.h"
#include "algorace/base/names.h"
#include "algorace/check/patterns.h"
#include "algorace/cli/commands.h"
#include "algorace/cli/sizes.h"
#include "algorace/judge/batches.h"
#include "algorace/judge/catalog.h"
#include "algorace/judge/judge.h"
#include "algorace/os/files.h"
#include "algorace/os/terminal.h"
#include "algorace/subjects/command/test_files.h"

namespace algorace::cli {
namespace {

// One case per file, which every judge's format allows.
void WriteJudgeTest(const Problem& problem, const std::filesystem::path& folder,
                    const std::string& origin, uint64_t index, const Case& input) {
  const std::string stem = folder / absl::StrFormat("%s-%03d", origin, index + 1);
  if (WriteTest(stem, Text(problem, {&input, 1}), RightAnswers(problem, {&input, 1}))) return;
  throw Error(stem + ".in or .out exists and holds another test; choose another folder");
}

}  // namespace

int Generate(const Catalog& catalog, Arguments& arguments) {
  std::string name;
  std::optional<std::string> workload_name;
  std::optional<std::string> size_text;
  std::optional<uint64_t> cases;
  uint64_t seed = 1;
  std::optional<std::string> tests;
  arguments.Add("PROBLEM", "", name, "A problem from `algorace list`")->required();
  arguments.Add("--workload", "NAME", workload_name, "The kind of input (default random)");
  arguments.Add("--size", "N", size_text, "Size of a case (default: the judge's limit)");
  arguments.Add("--cases", "COUNT", cases, "How many cases (default 1)");
  arguments.Seed(seed);
  arguments.Add("--tests", "DIR", tests,
                "Write NAME.in and NAME.out pairs that are valid for the original judge");
  arguments.Parse();

  const Problem& ours = CatalogAccess::Find(catalog, name);
  const Problem& original = JudgeOf(ours).original;
  const Problem& problem = tests ? original : ours;
  const size_t workload = FindWorkload(problem, workload_name.value_or("random"));
  const uint64_t size = size_text ? ParseSize(*size_text) : original.most_size;
  const uint64_t count = cases.value_or(1);
  CheckSize(problem, size, tests ? "the original judge's limits" : "the limits");
  Random random(seed);

  if (tests) {
    if (count == 0) throw Error("--cases 0 would write no test");
    MakeFolder(*tests);
    uint64_t written = 0;
    if (workload_name || size_text || cases) {
      for (; written < count; ++written) {
        const Batch batch = WorkloadBatch(problem, workload, size, 1, random);
        WriteJudgeTest(problem, *tests, batch.origin, written, batch.cases[0]);
      }
    } else {
      for (const Batch& batch : JudgeBatches(JudgeOf(ours), {problem.least_size, size}, seed)) {
        for (size_t i = 0; i < batch.cases.size(); ++i, ++written)
          WriteJudgeTest(problem, *tests, batch.origin, i, batch.cases[i]);
      }
    }
    Say("wrote " + Plural(written, "test") + " to " + *tests);
    return 0;
  }
  std::string text;
  for (uint64_t made = 1; made <= count; ++made) {
    text += problem.show_input(MakeInput(problem, workload, size, random));
    if (text.size() < size_t{1} << 16 && made < count) continue;
    PrintData(text);
    text.clear();
  }
  return 0;
}

}  // namespace algorace::cli
