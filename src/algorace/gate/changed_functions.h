// Compares the call graphs of BASE and HEAD, function by function of the project's own source.
//
//   const std::vector<Counted> changed =
//       ChangedFunctions({base_graph, base_symbols, 410}, {head_graph, head_symbols, 950}, 0.01);
#pragma once

#include <vector>

#include "algorace/decide/verdict.h"
#include "algorace/why/symbols.h"

namespace algorace {

struct SideGraph {
  const CallGraph& graph;
  Symbols& symbols;
  double per_iteration;  // The amount that the whole graph stands for.
};

// The few functions whose cost changed most, and by at least this share of BASE's. Those whose
// source differs between the sides come first. Such a function is also listed if it only calls one
// of them.
std::vector<Counted> ChangedFunctions(const SideGraph& base, const SideGraph& head,
                                      double least_share);

}  // namespace algorace
