#include "algorace/subjects/count/dump.h"

#include <cctype>
#include <filesystem>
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

// Parses the "totals:" line. It has the instructions, and then conditional and indirect branches,
// each followed by its misses. The "summary:" line is not used, because it also holds what other
// threads did before the loop.
void AddTotals(std::string_view line, Count& count) {
  TakeToken(line);
  count.instructions += TakeCount(line);
  while (!TakeToken(line).empty()) count.branch_misses += TakeCount(line);
}

}  // namespace

Count& Count::operator+=(const Count& other) {
  instructions += other.instructions;
  branch_misses += other.branch_misses;
  allocations += other.allocations;
  for (const auto& [name, own] : other.functions) functions[name] += own;
  if (uncountable.empty()) uncountable = other.uncountable;
  return *this;
}

Sample PerIteration(const Count& count, double iterations) {
  Sample sample = {{.uncountable = count.uncountable},
                   {{Metric::kInstructions, count.instructions / iterations},
                    {Metric::kBranchMisses, count.branch_misses / iterations},
                    {Metric::kAllocations, count.allocations / iterations},
                    {Metric::kIterations, iterations}},
                   count.functions};
  for (auto& [name, instructions] : sample.functions) instructions /= iterations;
  return sample;
}

// In Callgrind's format, ob= and fn= name the current object file and function, and cob= and cfn=
// those of a callee. The line after calls= is the inclusive cost of that call, and is skipped so
// that each function gets only its own instructions.
bool AddDump(std::string_view dump, Count& count) {
  std::string library;
  std::string function;
  std::string callee;
  bool other_object = false;
  bool cost_of_call = false;
  // A last line without a line end may be cut off, so it is ignored.
  for (size_t end = 0; (end = dump.find('\n')) != dump.npos; dump.remove_prefix(end + 1)) {
    std::string_view line = dump.substr(0, end);
    const std::string value(line.substr(line.find('=') + 1));
    if (line.starts_with("ob=")) {
      library = std::filesystem::path(value).filename();
    } else if (line.starts_with("fn=")) {
      const bool shared = absl::StrContains(library, ".so");
      function = !value.starts_with("0x") ? ShortName(value)
                                          : "unnamed code" + (shared ? " in " + library : "");
    } else if (line.starts_with("cfn=")) {
      callee = ShortName(value);
      // In a stripped program, the profiler's hook is known only by lying outside the library.
      const bool outside = std::exchange(other_object, false) && value.starts_with("0x");
      count.profiled |= function == "benchmark::State::StartKeepRunning" &&
                        (outside || callee.ends_with("::AfterSetupStart"));
    } else if (line.starts_with("cob=")) {
      other_object = value != "???";
    } else if (line.starts_with("calls=")) {
      NoteCalls(function, callee, ParseDecimal(value.substr(0, value.find(' '))), count);
      cost_of_call = true;
    } else if (line.find_first_of("0123456789") == 0) {  // A line number, and its instructions.
      if (std::exchange(cost_of_call, false)) continue;
      TakeToken(line);
      count.functions[function] += TakeCount(line);
    } else if (line.starts_with("totals:")) {
      AddTotals(line, count);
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
