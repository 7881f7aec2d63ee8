#include "algorace/decide/rules.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <tuple>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "algorace/algorace.h"
#include "algorace/base/checksum.h"
#include "algorace/base/names.h"
#include "algorace/base/quote.h"

namespace algorace {

namespace {

Finding WithThreshold(Finding finding, const GateRules& rules) {
  finding.threshold = rules.threshold;
  for (const auto& [pattern, own] : rules.thresholds) {
    if (finding.Matches(pattern)) finding.threshold = own;
  }
  return finding;
}

std::string CountWithExample(const std::set<Identity>& benchmarks) {
  constexpr size_t kMostQuoted = 100;
  if (benchmarks.empty()) return "none";
  return absl::StrFormat("%d, such as %s", benchmarks.size(),
                         Quote(benchmarks.begin()->name, kMostQuoted));
}

}  // namespace

Finding GateRules::FindingOn(const Identity& benchmark) const {
  return WithThreshold({.name = benchmark.name, .suite = benchmark.suite}, *this);
}

std::vector<Finding> GateRules::FindingsOnRows(const std::string& command,
                                               const std::vector<std::string>& names) const {
  Finding blank = {.name = "", .suite = command, .printed = true};
  const auto inherit = [&](const Pattern& pattern) {
    if (pattern.FoundIn(command) &&
        std::ranges::none_of(names, std::bind_front(&Pattern::FoundIn, pattern)))
      blank.inherited.insert(pattern.expression());
  };
  for (const auto& [pattern, percent] : thresholds) inherit(pattern);
  for (const Acceptance& acceptance : accepted) inherit(acceptance.pattern);
  std::ranges::for_each(higher_is_better, inherit);
  std::vector<Finding> findings;
  for (const std::string& name : names) {
    blank.name = name;
    blank.higher_is_better = std::ranges::any_of(
        higher_is_better, [&](const Pattern& pattern) { return blank.Matches(pattern); });
    findings.push_back(WithThreshold(blank, *this));
  }
  return findings;
}

CommandRules GateRules::RulesOf(const std::string& command) const {
  CommandRules rules = of_commands;
  if (own_reads.contains(command)) rules.read = own_reads.at(command);
  return rules;
}

std::vector<Identity> SelectShard(const std::set<Identity>& base, const std::set<Identity>& head,
                                  const GateRules& rules) {
  std::vector<Identity> all;  // Those in common first, so that every shard gets some of them.
  std::ranges::set_intersection(base, head, std::back_inserter(all));
  if (all.empty() && rules.only.empty() && !(rules.allow_new && base.empty() && !head.empty())) {
    throw Error(absl::StrFormat("no benchmark in common%s: BASE has %s, and HEAD has %s",
                                rules.filter.empty() ? "" : " matches --filter",
                                CountWithExample(base), CountWithExample(head)));
  }
  std::ranges::set_symmetric_difference(base, head, std::back_inserter(all));
  if (rules.shard > std::max<size_t>(all.size(), 1)) {
    throw Error(absl::StrFormat("shard %d is empty: the run has only %s", rules.shard,
                                Plural(all.size(), "benchmark")));
  }
  std::vector<Identity> selected;
  for (size_t i = rules.shard - 1; i < all.size(); i += rules.shards) selected.push_back(all[i]);
  return selected;
}

std::string ShardSetOf(const std::set<Identity>& all, const std::vector<std::string>& context,
                       const GateRules& rules) {
  if (rules.shards == 1) return "";
  std::string text = absl::StrJoin(context, "\n");
  for (const Identity& identity : all) text += "\n" + identity.Label();
  return Checksum(text.begin(), text.end());
}

std::vector<std::string> IdlePatterns(const GateRules& rules,
                                      const std::vector<std::string>& names) {
  std::vector<std::string> warnings;
  const auto check = [&](const Pattern& pattern, const std::string& source) {
    if (std::ranges::any_of(names, std::bind_front(&Pattern::FoundIn, pattern))) return;
    warnings.push_back("The pattern " + Quote(pattern.expression(), 200) + " of " + source +
                       " matches no benchmark.");
  };
  for (const auto& [pattern, percent] : rules.thresholds) check(pattern, "--threshold");
  for (const Pattern& pattern : rules.higher_is_better) check(pattern, "--higher-is-better");
  for (const Acceptance& acceptance : rules.accepted)
    check(acceptance.pattern, acceptance.Source());
  return warnings;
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

void PutWorstFirst(std::vector<Finding>& findings) {
  std::ranges::stable_sort(findings, {}, [](const Finding& finding) {
    double ratio = 0;
    for (const Change* change : finding.Changes()) ratio = std::max(ratio, change->ratio.value);
    return std::tuple(finding.verdict, finding.accepted, -ratio, finding.identity());
  });
}

void Conclude(const GateRules& rules, GateResult& result) {
  result.threshold = rules.threshold;
  result.machine = ThisMachine();
  if (rules.shards > 1)
    std::tie(result.shard, result.shards) = std::pair(rules.shard, rules.shards);
  const auto is_new = [](const Finding& finding) { return finding.verdict == Verdict::kNew; };
  result.all_new = rules.allow_new && std::ranges::all_of(result.findings, is_new);
  PutWorstFirst(result.findings);
}

}  // namespace algorace
