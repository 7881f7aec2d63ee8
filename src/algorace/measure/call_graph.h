// Where a run spent its time or its instructions, by machine address. Callgrind and the sampler
// both give one of these, and why/ turns it into source lines.
//
//   CallGraph graph;
//   graph.costs[{"/lib/libc.so.6", 0x98930}] += 1;
//   graph.calls[{{"./bench", 0x1234}, {"/lib/libc.so.6", 0x98930}}] += 1;
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>

namespace algorace {

// An instruction of an executable or a library, at its address in that file.
struct CodeAddress {
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the comparison with 0.
  auto operator<=>(const CodeAddress&) const = default;

  std::string object;
  uint64_t offset = 0;
};

using Costs = std::map<CodeAddress, double>;

inline double Total(const Costs& costs) {
  double total = 0;
  for (const auto& [address, cost] : costs) total += cost;
  return total;
}

struct CallGraph {
  Costs costs{};  // Of each instruction by itself.
  // The whole cost of each call. The key is the calling instruction and any one of the callee's.
  std::map<std::pair<CodeAddress, CodeAddress>, double> calls{};
};

}  // namespace algorace
