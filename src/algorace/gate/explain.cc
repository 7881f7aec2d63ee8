#include "algorace/gate/explain.h"

#include <algorithm>
#include <cmath>

#include "algorace/decide/after_others.h"
#include "algorace/os/terminal.h"
#include "algorace/subjects/count/callgrind.h"

namespace algorace {
namespace {

constexpr size_t kMostExplained = 3;
constexpr size_t kMostFunctions = 5;
// A function is listed only if its count changed by at least this share of all BASE's instructions.
constexpr double kLeastShare = 0.0002;

Explanation Explain(const Comparison& comparison, double deadline) try {
  const SampleTable& table = *comparison.table;
  Samples samples = comparison.subject->Take(
      {{.counted = true, .sharing = Needs(table)}, {kBase, kHead}, -1, deadline});
  const std::string after_others = DoubtCounts(table).uncountable;
  const Sample& base = samples[kBase];
  const Sample& head = samples[kHead];
  // Any one reason to doubt the counts will do. The maximum is empty only if all of them are.
  const std::string uncountable =
      std::max({base.uncountable, head.uncountable, table[kBase].uncountable,
                table[kHead].uncountable, after_others});
  if (base.amounts.empty() || head.amounts.empty())
    return {.note = uncountable.empty() ? "a run failed under Valgrind" : uncountable};
  const auto both = [&](Metric metric) {
    return Counted{"", base.amounts.at(metric), head.amounts.at(metric)};
  };
  Explanation why = {head.amounts.at(Metric::kIterations), both(Metric::kInstructions),
                     both(Metric::kAllocations)};
  why.note = uncountable;

  std::map<std::string, Counted> functions;
  for (const auto& [name, count] : base.functions) functions[name].base = count;
  for (const auto& [name, count] : head.functions) functions[name].head = count;
  const auto change = [](const Counted& function) {
    return std::abs(function.head - function.base);
  };
  for (const auto& [name, function] : functions) {
    if (change(function) < kLeastShare * why.instructions.base) continue;
    why.functions.push_back({name, function.base, function.head});
  }
  std::ranges::stable_sort(why.functions, std::greater(), change);
  why.functions.resize(std::min(why.functions.size(), kMostFunctions));
  return why;
} catch (const Error& error) {
  return {.note = error.what()};
}

}  // namespace

void ExplainWorst(const std::vector<Comparison>& comparisons, double seconds,
                  GateResult& result) try {
  const double deadline = Now() + seconds;
  size_t left = kMostExplained;
  for (Finding& finding : result.findings) {
    if (finding.verdict != Verdict::kSlower && finding.verdict != Verdict::kHeavier) continue;
    if (finding.printed) continue;  // A count of the whole harness would say nothing about one row.
    if (left-- == 0 || Now() >= deadline || !HasValgrind()) return;
    ShowProgress(1, "explaining " + finding.name);
    finding.explanation = Explain(
        *std::ranges::find(comparisons, finding.identity().Label(), &Comparison::name), deadline);
  }
} catch (const Stopped&) {  // The verdict stands.
}

}  // namespace algorace
