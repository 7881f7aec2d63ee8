#include "algorace/gate/explain.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "algorace/decide/after_others.h"
#include "algorace/gate/changed_functions.h"
#include "algorace/os/terminal.h"
#include "algorace/why/cause.h"
#include "algorace/why/profiler.h"

namespace algorace {
namespace {

constexpr size_t kMostExplained = 3;
// A function is listed only if its cost changed by at least this share of all of BASE's. Counts are
// exact, and samples are not.
constexpr double kLeastCountedShare = 0.0002;
constexpr double kLeastSampledShare = 0.03;

void AddCountedChanges(Profiled& base, Profiled& head, Explanation& why) {
  const SimulatedCounts& before = *base.profile.counts;
  const SimulatedCounts& after = *head.profile.counts;
  why.iterations = head.iterations;
  why.instructions = {"", before.instructions, after.instructions};
  why.allocations = {"", before.allocations, after.allocations};
  why.functions =
      ChangedFunctions({base.counted, base.symbols, before.instructions},
                       {head.counted, head.symbols, after.instructions}, kLeastCountedShare);
}

void AddCause(Profiled& base, Profiled& head, const Change& time, Explanation& why) {
  std::array profiles = {base.profile, head.profile};
  for (Profile& profile : profiles) {
    if (!why.note.empty()) profile.counts.reset();
  }
  why.cause = CauseOfGap(profiles[kHead], profiles[kBase], {time.head, time.base});
  // Samples are taken only while a process runs, so they cannot show where it waits.
  if (why.cause == Cause::kInstructions || why.cause == Cause::kScalar ||
      why.cause == Cause::kWaiting)
    return;
  why.timed_functions =
      ChangedFunctions({base.sampled, base.symbols, time.base},
                       {head.sampled, head.symbols, time.head}, kLeastSampledShare);
}

Explanation Explain(const Comparison& comparison, const Finding& finding, ProfileRules rules) try {
  const SampleTable& table = *comparison.table;
  // Only a benchmark's rounds show whether it ever waits. One that does not has a suite's CPU time.
  rules.fine_clock =
      Needs(table) == Sharing::kAtOnce && !table[kHead].Of(Metric::kRealTime).empty();
  std::map<size_t, Profiled> sides =
      ProfileSides(*comparison.subject, table, {kBase, kHead}, rules);
  Profiled& base = sides.at(kBase);
  Profiled& head = sides.at(kHead);
  Explanation why;
  // Any one reason to doubt the counts will do. The maximum is empty only if all of them are.
  why.note = std::max({base.uncountable, head.uncountable, table[kBase].uncountable,
                       table[kHead].uncountable, DoubtCounts(table).uncountable});
  why.profiles = {base.profile, head.profile};
  if (base.profile.counts && head.profile.counts) AddCountedChanges(base, head, why);
  if (const Change* time = finding.Slowdown()) AddCause(base, head, *time, why);
  return why;
} catch (const Stopped&) {
  throw;
} catch (const Error& error) {
  return {.note = error.what()};
}

}  // namespace

void ExplainWorst(const std::vector<Comparison>& comparisons, const GateRules& rules,
                  GateResult& result) try {
  const double deadline = Now() + rules.explain_seconds;
  size_t left = kMostExplained;
  for (Finding& finding : result.findings) {
    if (finding.verdict != Verdict::kSlower && finding.verdict != Verdict::kHeavier) continue;
    if (finding.printed) continue;  // A count of the whole harness would say nothing about one row.
    if (left-- == 0 || Now() >= deadline) return;
    ShowProgress(1, "explaining " + finding.name);
    const Comparison& comparison =
        *std::ranges::find(comparisons, finding.identity().Label(), &Comparison::name);
    finding.explanation =
        Explain(comparison, finding, {.roots = rules.source_roots, .deadline = deadline});
  }
} catch (const Stopped&) {  // The verdict stands.
}

}  // namespace algorace
