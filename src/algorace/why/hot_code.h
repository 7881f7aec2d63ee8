// Finds the hot lines and the hot loop in a call graph.
//
//   HotCode code(graph, symbols);
//   code.CorrectSkid();  // Only if the graph is of samples.
//   const std::vector<HotSpot> lines = code.Lines();
//
// The functions that disassemble throw Error if objdump cannot be run.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "algorace/why/assembly.h"
#include "algorace/why/profile.h"
#include "algorace/why/symbols.h"

namespace algorace {

class HotCode {
 public:
  // `symbols` has to outlive this object.
  HotCode(CallGraph graph, Symbols& symbols);

  // A timer's interrupt is served only once the instruction that stalls has finished, so its sample
  // names the next one. This skid is taken back wherever only one instruction can have come before.
  void CorrectSkid();

  // The user's lines that have the most cost, with that of the library code that they call.
  std::vector<HotSpot> Lines();

  // Whether most of the cost is in the user's own code, at places whose lines are unknown.
  bool LacksLines();

  // The innermost loop that has a good part of all cost, even if it is a library's. Failing that,
  // the hottest part of the user's own code, with the cost of what it calls.
  std::optional<HotLoop> Loop();

  const CallGraph& graph() const { return graph_; }

 private:
  // The starts of the functions that have at least this share of the costs, the costliest first.
  std::vector<CodeAddress> HotFunctions(const Costs& costs, double least_share);
  // A function's instructions, or none if it is too long to be worth the time.
  const std::vector<Instruction>& CodeOf(const CodeAddress& function);
  HotLoop Describe(const CodeAddress& function, std::span<const Instruction> code,
                   const Costs& costs);

  CallGraph graph_;
  Symbols& symbols_;
  double total_;
  std::map<CodeAddress, std::vector<Instruction>> code_;
};

}  // namespace algorace
