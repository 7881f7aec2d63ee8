#include "algorace/gate/rules.h"

#include <algorithm>
#include <iterator>
#include <tuple>

#include "absl/strings/str_format.h"
#include "algorace/algorace.h"
#include "algorace/base/quote.h"

namespace algorace {

double GateRules::ThresholdOf(const std::string& name) const {
  double percent = threshold;
  for (const auto& [pattern, own] : thresholds) {
    if (pattern.FoundIn(name)) percent = own;
  }
  return percent;
}

std::vector<std::string> SelectShard(const std::set<std::string>& base,
                                     const std::set<std::string>& head, const GateRules& rules) {
  std::vector<std::string> all;  // Those in common first, so that every shard gets some of them.
  std::ranges::set_intersection(base, head, std::back_inserter(all));
  if (all.empty()) {
    throw Error(absl::StrFormat("no benchmark in common: BASE has %d and HEAD has %d%s",
                                base.size(), head.size(),
                                rules.filter.empty() ? "" : " that match --filter"));
  }
  std::ranges::set_symmetric_difference(base, head, std::back_inserter(all));
  if (rules.shard > all.size()) {
    throw Error(absl::StrFormat("shard %d is empty: there are only %d benchmarks", rules.shard,
                                all.size()));
  }
  std::vector<std::string> selected;
  for (size_t i = rules.shard - 1; i < all.size(); i += rules.shards) selected.push_back(all[i]);
  return selected;
}

void CompareLibraries(const RecordedContext& base, const RecordedContext& head,
                      GateResult& result) {
  const auto library = [](RecordedContext context) {
    context.try_emplace("library_version", "an old version that gives no number");
    const std::string& type = context["library_build_type"];
    return Printable(context["library_version"] + (type.empty() ? "" : " (" + type + ")"), 80);
  };
  if (library(base) == library(head)) return;
  result.warnings.push_back(
      "The sides have different library versions, which may measure differently. "
      "BASE's Google Benchmark is " +
      library(base) + ", and HEAD's is " + library(head) + ".");
}

void Conclude(const GateRules& rules, GateResult& result) {
  result.threshold = rules.threshold;
  result.machine = ThisMachine();
  for (Finding& finding : result.findings) {
    const auto matches = [&](const Pattern& pattern) { return pattern.FoundIn(finding.name); };
    finding.accepted = finding.verdict != Verdict::kFailed &&  // That is never intended.
                       ExitStatus(finding) != 0 && std::ranges::any_of(rules.accepted, matches);
  }
  std::ranges::sort(result.findings, {}, [](const Finding& finding) {
    double ratio = 0;
    for (const Change* change : finding.Changes()) ratio = std::max(ratio, change->ratio.value);
    return std::tuple(finding.verdict, finding.accepted, -ratio, finding.name);
  });
}

}  // namespace algorace
