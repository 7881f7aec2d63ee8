#include "algorace/decide/after_others.h"

#include <algorithm>

#include "absl/strings/str_format.h"

namespace algorace {
namespace {

// Whole-suite rounds continue while at most one in this many has a ratio within the limit.
constexpr size_t kRoundsPerException = 8;
constexpr size_t kMostWholeSuiteRounds = 80;

// Counts are distrusted if kRoundsToDoubtCounts whole-suite rounds all take at least
// kFactorToDoubtCounts times as long as the benchmark does by itself.
constexpr size_t kRoundsToDoubtCounts = 3;
constexpr double kFactorToDoubtCounts = 3;

constexpr double kWholeSuiteSeconds = 0.002;  // For each benchmark.
constexpr Request kWholeSuiteRound = {
    {Stage::kWholeSuite, kWholeSuiteSeconds, false, Sharing::kAnyCore}, 1, 1};

}  // namespace

TimeJudgement JudgeAfterOthers(const SampleTable& table, const Criteria& criteria,
                               const Change& alone) {
  TimeJudgement judgement = {alone};
  if (!table[kHead].runs_with_suite || alone.verdict == Verdict::kSlower) return judgement;
  Change& change = judgement.change;
  const PairedSamples& pairs = change.raw_whole_suite =
      PairsOf(table, Metric::kTime, Stage::kWholeSuite);
  const auto under =
      std::ranges::count_if(pairs.Ratios(), [&](double ratio) { return ratio <= criteria.limit; });
  if (static_cast<size_t>(under) * kRoundsPerException > pairs.size()) return judgement;
  if (alone.verdict == Verdict::kInconclusive) {
    // One that looks slower by itself would only show the same here, at a higher cost. It gets a
    // single round, in which a failure would show.
    const size_t wanted = alone.ratio.value > criteria.limit ? 1 : kRoundsPerException;
    if (pairs.size() < wanted) judgement.next = kWholeSuiteRound;
    return judgement;
  }

  change.verdict = Verdict::kInconclusive;
  const Estimate ratio =
      pairs.size() == 0
          ? Estimate()
          : pairs.SequentialInterval(criteria.error_rate / kTestsOfTime, kGateErrorRate);
  if (ratio.low <= criteria.limit && pairs.size() < kMostWholeSuiteRounds) {
    judgement.next = kWholeSuiteRound;
    return judgement;
  }
  judgement.notes = {absl::StrFormat(
      "after other benchmarks in one process; by itself it gave %.3f", Median(alone.raw.Ratios()))};
  if (ratio.low > criteria.limit) change.verdict = Verdict::kSlower;
  change.ratio = ratio;
  change.base = Median(pairs.base);
  change.head = change.base * ratio.value;
  change.samples = pairs.size();
  return judgement;
}

CountDoubt DoubtCounts(const SampleTable& table) {
  const Side& head = table[kHead];
  if (!head.runs_with_suite) return {};
  const std::vector<double>& times = head.Of(Metric::kTime, Stage::kWholeSuite);
  if (!times.empty() &&
      std::ranges::min(times) < kFactorToDoubtCounts * *head.MedianOf(Metric::kTime))
    return {};
  if (times.size() < kRoundsToDoubtCounts) return {.next = kWholeSuiteRound};
  return {"it does far more after other benchmarks than by itself, where it is counted"};
}

}  // namespace algorace
