#include <algorithm>
#include <map>

#include "algorace/algorace.h"
#include "algorace/base/quote.h"
#include "algorace/gate/gate.h"
#include "algorace/gate/sequential.h"
#include "algorace/os/process.h"
#include "algorace/os/terminal.h"
#include "algorace/suite/callgrind.h"

namespace algorace {
namespace {

constexpr double kSecondsPerBenchmark = 5;
constexpr size_t kMostCountedPairs = 3;

// Counts are all but exact, so one pair that passes is enough. Any other is repeated, and the
// interval spans all pairs and every overhead that the library may have added to both sides.
void CountInstructions(const Suite& base, const Suite& head, const Benchmark& benchmark,
                       double limit, Finding& finding) {
  std::vector<double> ratios;
  std::vector<double> bounds;
  do {
    const Measured<Count> before = CountLoop(base, benchmark);
    const Measured<Count> after = CountLoop(head, benchmark);
    if (!before.ok() || !after.ok()) {
      // It ran by itself, so this is Valgrind's failure, and no repair that could pass.
      throw Error("under Valgrind, " + Quote(finding.name, 100) + " " +
                  (before.ok() ? after : before).status.message);
    }
    const auto each = [](const Count& count, double overhead) {
      return std::max(count.instructions - overhead, 1.0) / count.iterations;
    };
    ratios.push_back(each(*after, 0) / each(*before, 0));
    bounds.insert(bounds.end(), {ratios.back(), each(*after, Count::kMostOverhead) /
                                                    each(*before, Count::kMostOverhead)});
    finding.instructions = {
        {Median(ratios).value, std::ranges::min(bounds), std::ranges::max(bounds)},
        each(*before, 0),
        each(*after, 0),
        ratios.size()};
  } while (finding.instructions->ratio.high > limit && ratios.size() < kMostCountedPairs);
}

}  // namespace

GateResult GateExecutables(const Suite& base, const Suite& head, const GateRules& rules) {
  if (rules.by_instructions) RequireValgrind();
  std::map<std::string, Benchmark> benchmarks;
  const auto list = [&](const Suite& suite) {
    std::set<std::string> names;
    for (const Benchmark& benchmark : suite.List(rules.filter)) {
      names.insert(benchmark.UniqueName());
      benchmarks[benchmark.UniqueName()] = benchmark;
    }
    return names;
  };
  const std::set<std::string> in_base = list(base);
  const std::set<std::string> in_head = list(head);
  const std::vector<std::string> names = SelectShard(in_base, in_head, rules);

  // A gate by instructions still runs one pair, to find what fails or is missing.
  const double start = Now();
  const double allowed = kSecondsPerBenchmark * static_cast<double>(names.size());
  const double budget = rules.by_time ? rules.budget.value_or(allowed) : 0;
  const auto sampler = [&](const Suite& suite, bool listed, const std::string& name) -> Sampler {
    return [&, listed]() -> Measured<double> {
      if (rules.by_time) ShowProgress((Now() - start) / budget, name);
      if (!listed) return Status{Status::kAbsent};
      return suite.Time(benchmarks.at(name));
    };
  };
  std::vector<Duel> duels;
  duels.reserve(names.size());
  for (const std::string& name : names) {
    duels.emplace_back(sampler(base, in_base.contains(name), name),
                       sampler(head, in_head.contains(name), name));
  }
  RunDuels(duels, {rules.limit, benchmarks.size(), budget, Now});

  GateResult result;
  bool any_in_common = rules.shards > 1;
  for (size_t i = 0; i < names.size(); ++i) {
    const Duel& duel = duels[i];
    const bool base_lacks = duel.base().status.kind == Status::kAbsent;
    const bool head_lacks = duel.head().status.kind == Status::kAbsent;
    if (base_lacks && head_lacks) {
      result.warnings.push_back("Ignored " + Quote(names[i], 100) +
                                ": it is printed with the list but names no benchmark.");
      continue;
    }
    any_in_common |= !base_lacks && !head_lacks;
    Finding& finding = result.findings.emplace_back(Finding{names[i]});
    if (!duel.ran()) {
      JudgeAbsence(finding, duel.base().status, duel.head().status);
      continue;
    }
    if (rules.by_time) {
      finding.time = {duel.ratio, Median(duel.base().samples).value,
                      Median(duel.head().samples).value, duel.base().samples.size()};
    }
    if (rules.by_instructions) {
      ShowProgress(static_cast<double>(i) / static_cast<double>(names.size()), names[i]);
      CountInstructions(base, head, benchmarks.at(names[i]), rules.limit, finding);
    }
    JudgeChanges(finding, rules.limit,
                 duel.base().samples.size() < kMostPairs
                     ? "try a larger --budget or --metric instructions"
                     : "try a quieter machine or --metric instructions");
  }
  if (!any_in_common) throw Error("no benchmark in common");
  return result;
}

}  // namespace algorace
