#include "algorace/subjects/count/dump.h"

#include <cctype>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "algorace/base/decimal.h"
#include "algorace/base/tokens.h"
#include "algorace/os/pattern.h"

namespace algorace {
namespace {

bool Allocates(const std::string& function) {
  static const Pattern kAllocator(
      "^((__libc_|je_|tc_|mi_)?(malloc|calloc|realloc|reallocarray|p?valloc|memalign|aligned_alloc|"
      "posix_memalign)|operator new(\\[])?)$");
  return kAllocator.FoundIn(function);
}

// Consumes the next number of a line. A missing one is 0, since Callgrind omits trailing zeros.
double TakeCount(std::string_view& line) { return std::fmax(ParseDecimal(TakeToken(line)), 0); }

// Counts allocations, and notices a paused clock. A call from one allocator to another, as from
// operator new to malloc, is not a second allocation.
void NoteCalls(const std::string& caller, const std::string& callee, double calls, Count& count) {
  if (calls == 0) return;  // The call began before the count did.
  if (Allocates(callee) && !Allocates(caller)) count.allocations += calls;
  if (callee == "benchmark::State::PauseTiming" &&
      caller != "benchmark::State::FinishKeepRunning") {
    count.uncountable = "it pauses its clock, and a count would include the paused work";
  }
}

// Parses the "totals:" line, which has a number for each of the `events`. The "summary:" line is
// not used, because it also holds what other threads did before the loop.
void AddTotals(std::string_view events, std::string_view line, Count& count) {
  TakeToken(line);
  for (std::string_view event; !(event = TakeToken(events)).empty();) {
    const double total = TakeCount(line);
    if (event == "Ir") count.instructions += total;
    if (event == "Bcm" || event == "Bim") count.branch_misses += total;
    if (event == "D1mr" || event == "D1mw") count.cache_misses += total;
    if (event == "DLmr" || event == "DLmw") count.outer_cache_misses += total;
  }
}

// Consumes the next word of a line, which is a hexadecimal address.
uint64_t TakeAddress(std::string_view& line) {
  return std::strtoull(std::string(TakeToken(line)).c_str(), nullptr, 16);
}

}  // namespace

Count& Count::operator+=(const Count& other) {
  instructions += other.instructions;
  branch_misses += other.branch_misses;
  allocations += other.allocations;
  cache_misses += other.cache_misses;
  outer_cache_misses += other.outer_cache_misses;
  for (const auto& [address, cost] : other.graph.costs) graph.costs[address] += cost;
  for (const auto& [call, cost] : other.graph.calls) graph.calls[call] += cost;
  if (uncountable.empty()) uncountable = other.uncountable;
  return *this;
}

Sample PerIteration(const Count& count, double iterations) {
  return {{.uncountable = count.uncountable},
          {{Metric::kInstructions, count.instructions / iterations},
           {Metric::kBranchMisses, count.branch_misses / iterations},
           {Metric::kCacheMisses, count.cache_misses / iterations},
           {Metric::kOuterCacheMisses, count.outer_cache_misses / iterations},
           {Metric::kAllocations, count.allocations / iterations},
           {Metric::kIterations, iterations}},
          count.graph};
}

// In Callgrind's format, ob= and fn= name the current object file and function, and cob= and cfn=
// those of a callee. Other lines have a position and its costs. After calls=, which has the number
// of calls and the callee's position, those are the costs of the whole call.
bool AddDump(std::string_view dump, Count& count) {
  std::string_view events = "Ir";
  std::string object;
  std::string function;
  std::string callee;
  std::string callee_object;  // It is given only if it is another.
  std::optional<CodeAddress> called;
  // A last line without a line end may be cut off, so it is ignored.
  for (size_t end = 0; (end = dump.find('\n')) != dump.npos; dump.remove_prefix(end + 1)) {
    std::string_view line = dump.substr(0, end);
    std::string_view value = line.substr(line.find('=') + 1);
    if (line.starts_with("events:")) {
      events = line.substr(line.find(':') + 1);
    } else if (line.starts_with("desc: Trigger:")) {
      count.paused = line.ends_with("::PauseTiming()");
    } else if (line.starts_with("ob=")) {
      object = value;
    } else if (line.starts_with("fn=")) {
      function = ShortName(value);
    } else if (line.starts_with("cob=")) {
      callee_object = value;
    } else if (line.starts_with("cfn=")) {
      callee = ShortName(value);
      // In a stripped program, the profiler's hook is known only by lying outside the library.
      const bool outside =
          !callee_object.empty() && callee_object != "???" && value.starts_with("0x");
      count.profiled |= function == "benchmark::State::StartKeepRunning" &&
                        (outside || callee.ends_with("::AfterSetupStart"));
    } else if (line.starts_with("calls=")) {
      NoteCalls(function, callee, TakeCount(value), count);
      called = {callee_object.empty() ? object : callee_object, TakeAddress(value)};
      callee_object.clear();
    } else if (line.starts_with("0x")) {
      const CodeAddress address = {object, TakeAddress(line)};
      (called ? count.graph.calls[{address, *called}] : count.graph.costs[address]) +=
          TakeCount(line);
      called.reset();
    } else if (line.starts_with("totals:")) {
      AddTotals(events, line, count);
      return true;
    }
  }
  return false;
}

bool AddTotalsOf(std::string_view dump, Count& count) {
  const size_t totals = dump.rfind("\ntotals:");
  return totals != dump.npos && AddDump(dump.substr(totals + 1), count);
}

std::string ShortName(std::string_view function) {
  const std::string full =
      absl::StrReplaceAll(std::string(function), {{"(anonymous namespace)::", ""},
                                                  {"std::__cxx11::", "std::"},
                                                  {"[abi:cxx11]", ""},
                                                  {") const", ")"},
                                                  {"{lambda", "lambda{"}});
  std::string name;
  int depth = 0;
  for (size_t i = 0; i < full.size(); ++i) {
    const char c = full[i];
    if (depth == 0 && (name == "operator" || name.ends_with("::operator")) &&
        std::isalnum(static_cast<unsigned char>(c)) == 0 && c != '_') {
      // An operator's own brackets and spaces are part of its name.
      const size_t end = c == ' ' || c == '(' ? full.find('(', i + 1) : full.find_first_of("( ", i);
      const std::string symbol = full.substr(i, end - i);
      return name + symbol.substr(0, symbol.find('<', c == '<' ? 2 : 1));
    }
    depth += static_cast<int>(absl::StrContains("<({", c));
    if (depth == 0) {
      if (absl::StrContains(".@'", c) || full.compare(i, 2, " [") == 0 ||
          full.compare(i, 2, " &") == 0)
        break;
      name += c;
      if (c == ' ') name.clear();  // That was the return type.
    }
    depth -= static_cast<int>(depth > 0 && absl::StrContains(">)}", c));
  }
  return name.empty() ? full : name;
}

}  // namespace algorace
