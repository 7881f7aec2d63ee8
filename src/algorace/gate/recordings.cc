// Implements GateRecordings, which compares two JSON files of Google Benchmark and runs nothing.
#include <algorithm>

#include "absl/strings/str_format.h"
#include "algorace/base/quote.h"
#include "algorace/gate/gate.h"
#include "algorace/os/pattern.h"

namespace algorace {
namespace {

std::set<Identity> Selected(const Recording& recording, const Filter& filter) {
  std::set<Identity> names;
  for (const auto& [name, benchmark] : recording.benchmarks) {
    if (filter.Selects(name)) names.insert({name});
  }
  return names;
}

std::vector<std::string> Warnings(const Recording& base, const Recording& head) {
  std::vector<std::string> warnings = {
      "These are separate recordings, so drift of the machine between them looks like a change. "
      "Gate the two executables to rule that out."};
  std::string differences;
  for (const char* key : {"host_name", "num_cpus", "mhz_per_cpu", "caches"}) {
    if (!base.context.contains(key) || !head.context.contains(key)) continue;
    if (base.context.at(key) == head.context.at(key)) continue;
    absl::StrAppendFormat(&differences, "%s %s %s against %s", differences.empty() ? "" : ";", key,
                          Printable(base.context.at(key), 40), Printable(head.context.at(key), 40));
  }
  if (!differences.empty()) warnings.push_back("The machines differ:" + differences + ".");
  return warnings;
}

// Makes the finding inconclusive if real time rose and the judged time was not found slower. A
// recording cannot tell a new wait from a busy machine, so that may neither pass nor fail.
void DoubtCpuTime(Finding& finding, Change real) {
  if (real.verdict != Verdict::kSlower || finding.time->verdict == Verdict::kSlower) return;
  finding.verdict = real.verdict = Verdict::kInconclusive;
  finding.real_time = real;
  finding.Note(
      absl::StrFormat("real time rose %.2f times: either it waits more, or the machine was busy",
                      real.ratio.value));
}

// The verdict on the same intervals at another threshold.
Verdict VerdictAt(const Finding& finding, double percent) {
  const double limit = 1 + percent / 100;
  const bool doubt =
      finding.real_time && Judge(finding.real_time->ratio, limit) == Verdict::kSlower;
  return doubt ? Verdict::kInconclusive : Judge(finding.time->ratio, limit);
}

}  // namespace

GateResult GateRecordings(const Recording& base, const Recording& head, const GateRules& rules) {
  const Filter filter(rules.filter);
  const std::set<Identity> in_head = Selected(head, filter);
  GateResult result{.warnings = Warnings(base, head)};
  CompareLibraries(base.context, head.context, result);
  std::vector<std::string> names;
  for (const Recording* side : {&base, &head}) {
    for (const auto& [name, benchmark] : side->benchmarks) names.push_back(name);
  }
  std::ranges::copy(IdlePatterns(rules, names), std::back_inserter(result.warnings));
  for (const Identity& benchmark : SelectShard(Selected(base, filter), in_head, rules)) {
    const std::string& name = benchmark.name;
    const Recorded absent = {{Failure::kAbsent}};
    Recorded before = base.benchmarks.contains(name) ? base.benchmarks.at(name) : absent;
    Recorded after = in_head.contains(benchmark) ? head.benchmarks.at(name) : absent;
    Finding& finding = result.findings.emplace_back(rules.FindingOn(benchmark));
    if (before.failure || after.failure) {
      finding = WithoutComparison(finding, before.failure, after.failure);
      continue;
    }
    before.by_real_time = after.by_real_time = before.by_real_time || after.by_real_time;
    const double limit = 1 + finding.threshold / 100;
    // This is the Hodges-Lehmann estimate with the Mann-Whitney interval. A recording that has only
    // aggregates gives an estimate without an interval.
    const auto change = [&](const PairedSamples& samples) {
      const Estimate ratio = UnpairedRatioInterval(
          samples.head, samples.base, kGateErrorRate / static_cast<double>(in_head.size()));
      return MakeChange(
          samples, before.aggregates_only || after.aggregates_only ? Estimate{ratio.value} : ratio,
          limit);
    };
    finding.time = change({before.times(), after.times()});
    const NotedVerdict judged = JudgeChanges(finding);
    finding.verdict = judged.verdict;
    finding.Note(judged.note);
    if (after.by_real_time && !AsksForRealTime(name))
      finding.Note("judged by real time, since a CPU time is 0");
    if (finding.verdict == Verdict::kInconclusive) {
      result.advice = {
          "Record with --benchmark_repetitions=20 or more, and without "
          "--benchmark_report_aggregates_only."};
    }
    if (std::min(std::ranges::min(before.real_times), std::ranges::min(after.real_times)) > 0) {
      DoubtCpuTime(finding, change({before.real_times, after.real_times}));
    }
  }
  for (Finding& finding : result.findings) {
    const Acceptance* acceptance = AcceptanceOf(rules.accepted, finding);
    const bool has_bound = acceptance != nullptr && acceptance->bounded() && finding.time;
    finding = Excused(finding, acceptance,
                      has_bound ? VerdictAt(finding, acceptance->percent) : finding.verdict);
  }
  result.shard_set = ShardSetOf(in_head, {}, rules);
  Conclude(rules, result);
  return result;
}

}  // namespace algorace
