#include "algorace/base/simd.h"
#include "algorace/cli/commands.h"
#include "algorace/cli/sizes.h"
#include "algorace/judge/catalog.h"
#include "algorace/judge/forms.h"
#include "algorace/os/terminal.h"
#include "algorace/subjects/function/locale_scope.h"
#include "algorace/subjects/function/suites.h"
#include "benchmark/benchmark.h"

namespace algorace::cli {

int RunSuite(const Catalog& catalog, Names words) try {
  std::vector<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());
  int argc = static_cast<int>(argv.size());
  if (std::ranges::count(words, "--help") == 0) {
    const LocaleScope classic;
    benchmark::Initialize(&argc, argv.data());
  }
  Arguments arguments = {{words.at(0)},
                         {argv.begin() + 1, argv.begin() + argc},
                         "Benchmarks are named PROBLEM/VARIANT/WORKLOAD/SIZE.",
                         "Example: " + words[0] + " --benchmark_filter=/random/ --size=200"};
  Names sizes;
  uint64_t seed = 1;
  std::optional<std::string> target;
  auto pool_items = static_cast<uint64_t>(kPoolItems);
  uint64_t text_bytes = kTextBytes;
  bool empty_loop = false;
  arguments.Add("--size", "N|judge", sizes,
                "Use this size or range, or the original judge's limit");
  arguments.Seed(seed);
  arguments.Target(target);
  arguments.Add("--pool_items", "N", pool_items, "Items in a pool (default 262144)", {.least = 1});
  arguments.Add("--text_bytes", "N", text_bytes,
                "File size for PROBLEM/solve-*/ (default 100000000)", {.least = 1});
  arguments.add_flag("--empty_loop", empty_loop, "Add PROBLEM/empty-loop/, which solves nothing");
  arguments.Parse();

  if (target) PinTarget(*target);
  const SuiteRules rules = {seed, static_cast<double>(pool_items)};
  std::vector<SuiteProblem> suites;
  for (const Problem* problem : CatalogAccess::Select(catalog)) {
    Names own = sizes;
    std::ranges::replace(own, std::string("judge"), std::to_string(problem->judge_size));
    const bool judged = problem->judge != nullptr;
    suites.push_back(
        {*problem, own.empty() ? problem->sizes : ParseSizes(own), judged, empty_loop});
    if (!judged) continue;
    suites.push_back({AsText(*problem, text_bytes, rules.pool_items), {problem->judge_size}, true});
  }
  return RunSuites(suites, rules);
} catch (const HelpShown&) {
  benchmark::PrintDefaultHelp();
  return 0;
}

}  // namespace algorace::cli
