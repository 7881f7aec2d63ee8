#include <utility>

#include "algorace/base/quote.h"
#include "algorace/core/oracle.h"
#include "jobs.h"

namespace algorace {

Job KernelJob(const Pool& pool, std::optional<size_t> variant) {
  const Problem& problem = *pool.problem;
  Cases cases = pool.Make();
  const Share share = ShareOf(problem, variant.value_or(problem.fastest()), cases);
  cases.resize(share.cases);
  // The reference gets little time here, since every sample is a process that checks again.
  const double reference_steps = kCheckedSteps / 10 / static_cast<double>(cases.size());
  for (const Case& input : cases) {
    const auto oracle = variant ? Refute(problem, *variant, input, reference_steps) : std::nullopt;
    if (!oracle) continue;
    throw Error("wrong answer " + Quote(problem.Answer(*variant, input)) + " on " +
                Quote(problem.Text({&input, 1})) + ", where " + problem.variants()[*oracle].name +
                " gives " + Quote(problem.Answer(*oracle, input)));
  }
  return {problem.Loop(variant, std::move(cases)), share.items};
}

}  // namespace algorace
