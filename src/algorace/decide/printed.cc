#include "algorace/decide/printed.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "algorace/decide/counting.h"

namespace algorace {
namespace {

// There is a look after each of the first pairs, which are taken however slow the program is. After
// those, each look has a quarter more pairs than the last.
constexpr size_t kFirstPairs = 10;
constexpr size_t kLookGrowthDivisor = 4;
constexpr size_t kMostPairs = 150;

// Every look has the same nominal error rate, as in Pocock's design. The looks mostly share their
// samples, so the rate is divided by far less than their number. The simulation in
// test/simulation/printed_test.cc checks the rates that result.
constexpr double kAlarmRateDivisor = 6;
constexpr double kPassRateDivisor = 4;
constexpr double kSignTestRateDivisor = 2;

constexpr double kLargestStoredRatio = 1e17;

size_t NextLook(size_t pairs) {
  size_t look = 1;
  while (look <= pairs) look += look < kFirstPairs ? 1 : look / kLookGrowthDivisor;
  return look;
}

// After how many equal values on each side a number counts as constant. The worst case is one that
// has two values, each half of the time: the sides then keep to one each with a chance of 1/4 a
// pair.
size_t PairsToBeConstant(double error_rate) {
  constexpr double kChancePerPair = 0.25;
  return static_cast<size_t>(std::ceil(std::log(error_rate / 2) / std::log(kChancePerPair)));
}

bool NeverVaries(const PrintedBenchmark& benchmark) {
  return std::ranges::all_of(benchmark.sides, [](const PrintedSeries& side) {
    return std::ranges::min(side.values) == std::ranges::max(side.values);
  });
}

// The first `pairs` values as costs, so that a ratio over 1 is always for the worse.
PairedSamples CostsOf(const PrintedBenchmark& benchmark, bool higher_is_better, size_t pairs) {
  PairedSamples costs = {benchmark.sides[kBase].values, benchmark.sides[kHead].values};
  for (std::vector<double>* side : {&costs.base, &costs.head}) {
    side->resize(pairs);
    std::ranges::replace(*side, 0.0, kAmountForZero);
  }
  if (higher_is_better) std::swap(costs.base, costs.head);
  return costs;
}

// The factors by which the true ratio may lie below and above the printed one, since each number
// may be off by half a step of its last digit.
std::pair<double, double> RoundingFactors(const PrintedBenchmark& benchmark,
                                          bool higher_is_better) {
  const auto bounds = [](const PrintedSeries& side) {
    const double median = Median(side.values);
    const double cost = median == 0 ? kAmountForZero : median;
    return std::pair(std::max(median - side.step / 2, 0.0) / cost, (median + side.step / 2) / cost);
  };
  const auto [bottom_least, bottom_most] =
      bounds(benchmark.sides[higher_is_better ? kHead : kBase]);
  const auto [top_least, top_most] = bounds(benchmark.sides[higher_is_better ? kBase : kHead]);
  return {top_least / bottom_most, top_most / bottom_least};
}

// The confidence interval of one look, by whichever test decides.
Estimate IntervalOf(const PairedSamples& costs, const Criteria& criteria,
                    std::pair<double, double> rounding) {
  const auto widened = [&](const Estimate& ratio) {
    return Estimate{ratio.value, ratio.low * rounding.first, ratio.high * rounding.second};
  };
  // Each end comes from a two-sided interval, which has twice the error rate of one end.
  const auto unpaired = [&](double rate) {
    return UnpairedRatioInterval(costs.head, costs.base, 2 * rate);
  };
  Estimate ratio = unpaired(kGateErrorRate / kPassRateDivisor);
  ratio.low = unpaired(criteria.error_rate / kAlarmRateDivisor).low;
  const Estimate paired = widened(costs.SequentialInterval(
      criteria.error_rate / kSignTestRateDivisor, kGateErrorRate / kSignTestRateDivisor));
  const bool by_pairs = Judge(widened(ratio), criteria.limit) == Verdict::kInconclusive &&
                        Judge(paired, criteria.limit) != Verdict::kInconclusive;
  return by_pairs ? paired : widened(ratio);
}

// The verdict of the last look that decided, or else of the last look. Rounds go on while another
// row of the program is undecided, and a later look must not reopen a verdict for lack of evidence.
Change JudgeLooks(const PrintedBenchmark& benchmark, bool higher_is_better,
                  const Criteria& criteria) {
  const std::pair<double, double> rounding = RoundingFactors(benchmark, higher_is_better);
  Change change;
  for (size_t look = 1; look <= benchmark.sides[kBase].values.size(); look = NextLook(look)) {
    const Estimate ratio =
        IntervalOf(CostsOf(benchmark, higher_is_better, look), criteria, rounding);
    const Verdict verdict = Judge(ratio, criteria.limit);
    if (verdict != Verdict::kInconclusive || change.verdict == Verdict::kInconclusive)
      change = {.verdict = verdict, .ratio = ratio, .samples = look};
  }
  return change;
}

// The verdict on a count or a size that is the same in every run, and so is exact.
Change JudgeConstant(const PrintedBenchmark& benchmark, bool higher_is_better,
                     const Criteria& criteria) {
  const double ratio = CostsOf(benchmark, higher_is_better, 1).MeanRatio();
  Change change = {.ratio = {ratio}, .samples = benchmark.sides[kBase].values.size()};
  if (change.samples < PairsToBeConstant(criteria.error_rate)) return change;
  change.ratio = {ratio, ratio, ratio};
  change.verdict = Judge(change.ratio, criteria.limit);
  if (!higher_is_better && change.verdict == Verdict::kSlower) change.verdict = Verdict::kHeavier;
  if (!higher_is_better && change.verdict == Verdict::kFaster) change.verdict = Verdict::kLighter;
  return change;
}

// Asks for the pairs up to the next look. A slowdown has to be able to show within the first ones.
Request MorePairs(size_t pairs, double error_rate) {
  const size_t first = std::max(kFirstPairs, MannWhitneyMinimum(error_rate / kAlarmRateDivisor));
  const auto doublings = static_cast<size_t>(std::bit_width(pairs / first));
  return {{.sharing = Sharing::kAnyCore},
          NextLook(pairs) - pairs,
          1 + doublings,
          static_cast<double>((first << doublings) - pairs)};
}

// The finding on a row that a side did not print as it should.
Finding WithoutValues(Finding finding, const Failure& base, const Failure& head) {
  const bool head_at_fault = head.kind == Failure::kAmbiguous;
  const bool base_at_fault =
      !head && (base.kind == Failure::kAmbiguous || base.kind == Failure::kMisprinted);
  if (!head_at_fault && !base_at_fault) return WithoutComparison(finding, base, head);
  finding.Note(head_at_fault ? "HEAD " + Summary(head) : "BASE " + Summary(base));
  return finding;
}

}  // namespace

Decision DecidePrinted(const PrintedBenchmark& benchmark, double error_rate, const Finding& blank) {
  const PrintedSeries& base = benchmark.sides[kBase];
  const PrintedSeries& head = benchmark.sides[kHead];
  if (base.failure || head.failure) return {WithoutValues(blank, base.failure, head.failure)};
  Finding finding = blank;
  if (benchmark.is_time && Median(head.values) == 0 && Median(base.values) > 0) {
    finding.Note("HEAD printed a time of 0, so it measured nothing or printed too few digits");
    return {finding};
  }
  finding.unit = benchmark.unit;
  const bool higher = finding.higher_is_better =
      !benchmark.is_time && (blank.higher_is_better || benchmark.IsRate());
  const Criteria criteria = {1 + blank.threshold / 100, error_rate};
  // A time or a throughput that does not vary has only been rounded.
  const bool constant = !benchmark.is_time && !benchmark.IsRate() && NeverVaries(benchmark);
  Change change = constant ? JudgeConstant(benchmark, higher, criteria)
                           : JudgeLooks(benchmark, higher, criteria);
  change.raw = {base.values, head.values};
  change.base = Median(base.values);
  change.head = Median(head.values);
  // A rise from 0 has no finite ratio, and the stored files hold no huge one.
  const bool from_zero = (higher ? change.head : change.base) == 0 && change.base != change.head;
  if (from_zero || change.ratio.value > kLargestStoredRatio) change.ratio = Change().ratio;
  if (change.ratio.high > kLargestStoredRatio) change.ratio.high = INFINITY;
  (benchmark.is_time ? finding.time : finding.value) = change;
  if (higher) finding.Note("higher is better, so the ratio is BASE over HEAD");

  const size_t pairs = base.values.size();
  const NotedVerdict judged = JudgeChanges(finding);
  finding.verdict = judged.verdict;
  if (finding.verdict != Verdict::kInconclusive) return {finding};
  Request more = MorePairs(pairs, error_rate);
  if (!constant && more.priority > 1 &&
      (RoundingFactors(benchmark, higher).second > criteria.limit || NeverVaries(benchmark))) {
    finding.Note("it is printed with too few digits to tell");
    return {finding};
  }
  finding.Note(judged.note);
  // These rounds come before any shuffled link, which would change the size of a program.
  if (constant) more.priority = 0;
  return {finding, NextLook(pairs) <= kMostPairs ? std::optional(more) : std::nullopt};
}

}  // namespace algorace
