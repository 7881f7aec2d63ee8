#include "algorace/why/charge.h"

#include <algorithm>
#include <set>
#include <utility>

#include "algorace/os/pattern.h"

namespace algorace {
namespace {

constexpr int kMostCallDepth = 200;

// For each function's first instruction, the instructions in other functions that call it, with the
// cost of those calls.
std::map<CodeAddress, Costs> CallersByFunction(const CallGraph& graph, Symbols& symbols) {
  std::map<CodeAddress, Costs> callers;
  for (const auto& [call, cost] : graph.calls) {
    const CodeAddress callee = symbols.StartOf(call.second);
    if (cost > 0 && callee != symbols.StartOf(call.first)) callers[callee][call.first] += cost;
  }
  return callers;
}

// Passes each cost up to the callers, until it reaches an address at which `stops`.
Costs ChargeUpwards(const CallGraph& graph, Symbols& symbols, const auto& stops) {
  std::map<CodeAddress, Costs> callers = CallersByFunction(graph, symbols);
  Costs charged;
  Costs rising = graph.costs;
  for (int depth = 0; depth < kMostCallDepth && !rising.empty(); ++depth) {
    Costs by_function;
    for (const auto& [address, cost] : std::exchange(rising, {}))
      (stops(address) ? charged[address] : by_function[symbols.StartOf(address)]) += cost;
    for (const auto& [function, cost] : by_function) {
      const Costs& sites = callers[function];
      const double total = Total(sites);
      if (sites.empty()) charged[function] += cost;
      for (const auto& [site, of_call] : sites) rising[site] += cost * of_call / total;
    }
  }
  return charged;
}

}  // namespace

Costs ChargeToOwnCode(const CallGraph& graph, Symbols& symbols) {
  return ChargeUpwards(graph, symbols, [&](const CodeAddress& address) {
    return !symbols.OwnFrames(address).empty();
  });
}

Frame OwnFrameAt(const CodeAddress& address, Symbols& symbols) {
  const std::vector<Frame>& frames = symbols.OwnFrames(address);
  return frames.empty() ? Frame{symbols.NameAt(address)} : frames[0];
}

double AllocatorShare(const CallGraph& graph, Symbols& symbols) {
  // The names that start with _Z are the mangled forms of operator new and operator delete.
  static const Pattern kAllocator(
      "^(_Z(nw|na|dl|da)|(__libc_|je_|tc_|mi_)?(malloc|calloc|realloc|free|memalign|aligned_alloc|"
      "posix_memalign)$)");
  const auto allocates = [&](const CodeAddress& address) {
    return kAllocator.FoundIn(symbols.FunctionAt(address).name);
  };
  double cost = 0;
  for (const auto& [address, charged] : ChargeUpwards(graph, symbols, allocates))
    cost += allocates(address) ? charged : 0;
  return cost == 0 ? 0 : cost / Total(graph.costs);
}

std::vector<Frame> OwnCallers(CodeAddress address, const CallGraph& graph, Symbols& symbols) {
  std::map<CodeAddress, Costs> callers = CallersByFunction(graph, symbols);
  std::vector<Frame> frames;
  for (std::set<CodeAddress> seen; seen.insert(symbols.StartOf(address)).second;) {
    std::ranges::copy(symbols.OwnFrames(address), std::back_inserter(frames));
    Costs& sites = callers[symbols.StartOf(address)];
    std::erase_if(sites,
                  [&](const auto& site) { return seen.contains(symbols.StartOf(site.first)); });
    if (sites.empty()) break;
    address = std::ranges::max_element(sites, {}, &Costs::value_type::second)->first;
  }
  return frames;
}

}  // namespace algorace
