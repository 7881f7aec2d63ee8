#include "algorace/base/simd.h"
#include "algorace/cli/commands.h"
#include "algorace/cli/sizes.h"
#include "algorace/judge/catalog.h"
#include "algorace/judge/forms.h"
#include "algorace/os/terminal.h"
#include "algorace/race/suites.h"

namespace algorace::cli {

int Benchmarks(const Catalog& catalog, const BenchmarkOptions& options) {
  if (options.target) PinTarget(*options.target);
  const double pool_items =
      options.pool_items ? static_cast<double>(*options.pool_items) : kPoolItems;
  std::vector<SuiteProblem> suites;
  for (const Problem* problem : CatalogAccess::Select(catalog)) {
    Names sizes = options.sizes;
    std::ranges::replace(sizes, std::string("judge"), std::to_string(problem->judge_size));
    const bool judged = problem->judge != nullptr;
    suites.push_back(
        {*problem, sizes.empty() ? problem->sizes : ParseSizes(sizes), judged, options.empty_loop});
    if (!judged) continue;
    suites.push_back({AsText(*problem, options.text_bytes.value_or(kTextBytes), pool_items),
                      {problem->judge_size},
                      true});
  }
  return RunSuites(suites, {options.seed, pool_items, Say});
}

}  // namespace algorace::cli
