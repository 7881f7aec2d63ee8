#include "algorace/core/oracle.h"

namespace algorace {

std::optional<size_t> Refute(const Problem& problem, size_t variant, const Case& input,
                             double reference_steps) {
  if (variant != kReference) {
    const bool affordable = problem.Steps(kReference, input) <= reference_steps;
    const size_t oracle = affordable ? kReference : problem.baseline();
    if (oracle != variant) {
      return problem.Agree(variant, oracle, input) ? std::nullopt : std::optional(oracle);
    }
  }
  std::optional<size_t> dissenter;
  for (size_t other = kReference + 1; other < problem.variants().size(); ++other) {
    if (other == variant || problem.Steps(other, input) > kWorkCap) continue;
    if (problem.Agree(variant, other, input)) return std::nullopt;
    dissenter = dissenter.value_or(other);
  }
  return dissenter;
}

}  // namespace algorace
