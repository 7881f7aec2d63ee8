#include "algorace/gate/explain.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace algorace {

Explanation Explain(const Count& base, const Count& head) {
  constexpr size_t kMostFunctions = 5;
  constexpr double kLeastShare = 0.0002;  // Of all instructions.
  if (base.iterations == 0 || head.iterations == 0)
    return {.note = base.blind.empty() ? head.blind : base.blind};
  const auto each = [&](double before, double after) {
    return Counted{"", before / base.iterations, after / head.iterations};
  };
  Explanation explanation = {head.iterations,
                             each(base.instructions, head.instructions),
                             each(base.allocations, head.allocations),
                             {},
                             head.blind.empty() ? base.blind : head.blind};

  std::map<std::string, Counted> functions;
  for (const auto& [name, count] : base.functions) functions[name].base = count / base.iterations;
  for (const auto& [name, count] : head.functions) functions[name].head = count / head.iterations;
  const auto change = [](const Counted& function) {
    return std::abs(function.head - function.base);
  };
  for (const auto& [name, function] : functions) {
    if (change(function) < kLeastShare * explanation.instructions.base) continue;
    explanation.functions.push_back({name, function.base, function.head});
  }
  std::ranges::stable_sort(explanation.functions, std::greater(), change);
  explanation.functions.resize(std::min(explanation.functions.size(), kMostFunctions));
  return explanation;
}

}  // namespace algorace
