#include <algorithm>
#include <map>

#include "absl/strings/str_format.h"
#include "algorace/base/quote.h"
#include "algorace/gate/gate.h"
#include "algorace/os/pattern.h"

namespace algorace {
namespace {

constexpr const char* kAdvice =
    "record with --benchmark_repetitions=20 and without --benchmark_report_aggregates_only";

struct Side {
  Side(const Recording& recording, const Filter& filter) {
    for (const Recorded& benchmark : recording.benchmarks) {
      if (!filter.Selects(benchmark.name)) continue;
      names.insert(benchmark.name);
      benchmarks[benchmark.name] = &benchmark;
    }
  }

  Recorded Get(const std::string& name) const {
    return names.contains(name) ? *benchmarks.at(name) : Recorded{name, Status{Status::kAbsent}};
  }

  std::set<std::string> names;
  std::map<std::string, const Recorded*> benchmarks;
};

std::vector<std::string> Warnings(const Recording& base, const Recording& head) {
  std::vector<std::string> warnings = {
      "These are separate recordings, so drift of the machine between them looks like a change. "
      "Gate the two executables to rule that out."};
  std::string differences;
  for (const char* key : {"host_name", "num_cpus", "mhz_per_cpu", "caches", "library_build_type"}) {
    if (!base.context.contains(key) || !head.context.contains(key)) continue;
    if (base.context.at(key) == head.context.at(key)) continue;
    absl::StrAppendFormat(&differences, "%s %s %s against %s", differences.empty() ? "" : ";", key,
                          Printable(base.context.at(key), 40), Printable(head.context.at(key), 40));
  }
  if (!differences.empty()) warnings.push_back("The machines differ:" + differences + ".");
  return warnings;
}

}  // namespace

GateResult GateRecordings(const Recording& base, const Recording& head, const GateRules& rules) {
  const Filter filter(rules.filter);
  const Side bases(base, filter);
  const Side heads(head, filter);
  GateResult result{.warnings = Warnings(base, head)};
  for (const std::string& name : SelectShard(bases.names, heads.names, rules)) {
    const Recorded before = bases.Get(name);
    const Recorded after = heads.Get(name);
    Finding& finding = result.findings.emplace_back(Finding{name});
    if (!before.status.ok() || !after.status.ok()) {
      JudgeAbsence(finding, before.status, after.status);
      continue;
    }
    const double error_rate = kGateErrorRate / static_cast<double>(heads.names.size());
    Estimate ratio = UnpairedRatio(after.times, before.times, error_rate);
    if (before.aggregates_only || after.aggregates_only) ratio = {ratio.value};
    finding.time = {ratio, Median(before.times).value, Median(after.times).value,
                    std::min(before.times.size(), after.times.size())};
    JudgeChanges(finding, rules.limit, kAdvice);
  }
  return result;
}

}  // namespace algorace
