// Charges the cost of library code to the user's own code that called it.
//
//   symbols.Load(graph);
//   for (const auto& [address, cost] : ChargeToOwnCode(graph, symbols))
//     by_line[OwnFrameAt(address, symbols).Place()] += cost;
//
// As in gprof, a function's cost is divided among its callers in proportion to the whole cost of
// their calls. That is exact unless the library calls the user's code back.
#pragma once

#include <string>
#include <vector>

#include "algorace/measure/call_graph.h"
#include "algorace/why/symbols.h"

namespace algorace {

// The result has the user's instructions, and the starts of functions that nobody was seen to call.
Costs ChargeToOwnCode(const CallGraph& graph, Symbols& symbols);

// The frame that such an address stands for.
Frame OwnFrameAt(const CodeAddress& address, Symbols& symbols);

// The share of all cost that lies in malloc, free and their kin, with what those call.
double AllocatorShare(const CallGraph& graph, Symbols& symbols);

// The user's frames that lead to an address, from its own outwards. Where a function has several
// callers, this follows the costliest.
std::vector<Frame> OwnCallers(CodeAddress address, const CallGraph& graph, Symbols& symbols);

}  // namespace algorace
