#include "algorace/check/inputs.h"

#include "absl/strings/str_format.h"

namespace algorace {
namespace {

constexpr double kPortionSteps = 1e8;
// This is enough for the baseline of every built-in problem to be timed at the problem's limits.
constexpr double kMostTimedSteps = 6e8;

}  // namespace

Random StreamOf(const Origin& origin, uint64_t seed) {
  // With one stream for all sizes, each input would be a prefix of the next.
  if (origin.kind == Origin::kDrawn) seed = Random(Random(seed)() + origin.size)() + origin.source;
  return Random(seed);
}

Drawn Recreate(const Problem& problem, const Origin& origin, uint64_t seed) {
  if (origin.kind == Origin::kFixed)
    return {problem.fixed[origin.source].make().at(origin.index), {}};
  Random random = StreamOf(origin, seed);
  for (size_t skipped = 0; skipped < origin.index; ++skipped)
    MakeInput(problem, origin.source, origin.size, random);
  return Trace(problem, origin.source, origin.size, random);
}

Cases MakePool(const Problem& problem, size_t workload, uint64_t size, Random random, size_t count,
               double items) {
  Cases cases;
  while (cases.size() < count && items > 0) {
    cases.push_back(MakeInput(problem, workload, size, random));
    items -= Items(problem, {&cases.back(), 1}, size);
  }
  return cases;
}

std::string TooManySteps(const Problem::Variant& variant, const Case& first) {
  const double steps = variant.steps ? variant.steps(first) : 0;
  if (steps <= kMostTimedSteps) return "";
  return absl::StrFormat("too slow: a call would take %.0e steps", steps);
}

size_t PortionBySteps(const Problem::Variant& variant, std::span<const Case> cases) {
  double steps = 0;
  for (size_t count = 0; variant.steps && count < cases.size(); ++count) {
    steps += variant.steps(cases[count]);
    if (steps > kPortionSteps) return std::max<size_t>(count, 1);
  }
  return cases.size();
}

}  // namespace algorace
