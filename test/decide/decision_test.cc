// Verdicts on samples without noise. ../simulation has the error rates.
#include "algorace/decide/decision.h"
#include "support.h"

namespace algorace {
namespace {

// Gives the rule all that it asks for.
Finding Decided(const std::function<double(size_t side, Stage)>& time) {
  SampleTable table(2);
  for (Side& side : table) side.runs_with_suite = true;
  while (const auto request = Decide(table, {}, kGateErrorRate, {}).next) {
    const Stage stage = request->effort.stage;
    for (const size_t side : {kBase, kHead}) {
      table[side].At(Metric::kTime, stage).push_back(time(side, stage));
      table[side].At(Metric::kRoundSeconds, stage).push_back(1);
    }
  }
  return Decide(table, {}, kGateErrorRate, {}).finding;
}

TEST(Decide, SettlesAnEasyCaseAsSoonAsTheSignTestCan) {
  const Change change = *Decided([](size_t side, Stage) { return side == kHead ? 2 : 1; }).time;
  EXPECT_EQ(change.verdict, Verdict::kSlower);
  EXPECT_EQ(change.raw.size(), 12U);
  EXPECT_EQ(change.raw_full_length.size(), 1U);
}

TEST(Decide, LeavesOutThePairThatRanInTurnIfTheOthersShareACore) {
  const Change change = *Decided([calls = 0](size_t, Stage) mutable {
                           return ++calls == 2 ? 2 : 1;  // HEAD's first run is twice as slow.
                         }).time;
  EXPECT_EQ(change.verdict, Verdict::kUnchanged);
  EXPECT_EQ(change.raw.head, std::vector(20, 1.0));
}

TEST(Decide, BelievesPlainRunsOverShortOnes) {
  const auto verdict = [](double in_short, double in_plain) {
    return Decided([=](size_t side, Stage stage) {
             return side == kBase ? 1 : stage == Stage::kShort ? in_short : in_plain;
           })
        .verdict;
  };
  EXPECT_EQ(verdict(1, 1.5), Verdict::kSlower);
  EXPECT_EQ(verdict(1.5, 0.9), Verdict::kFaster);
}

Finding DecidedBy(Metric metric, const PairedSamples& samples, const Metrics& metrics) {
  SampleTable table(2);
  for (const size_t side : {kBase, kHead}) {
    for (const Metric other :
         {Metric::kTime, Metric::kRoundSeconds, Metric::kIterations, Metric::kInstructions})
      table[side].At(other) = {1e9};
    table[side].At(metric) = side == kBase ? samples.base : samples.head;
  }
  return Decide(table, metrics, 2 * kGateErrorRate, {}).finding;
}

TEST(Decide, PassesNothingWithoutAPlainRound) {
  const std::vector ones(100, 1.0);
  EXPECT_EQ(DecidedBy(Metric::kTime, {ones, ones}, {}).verdict, Verdict::kInconclusive);
}

TEST(Decide, PassesFewCountsOnlyIfTheyRepeat) {
  const auto verdict = [](const PairedSamples& counts) {
    return DecidedBy(Metric::kInstructions, counts, {.time = false, .instructions = true}).verdict;
  };
  EXPECT_EQ(verdict({{1000}, {1000}}), Verdict::kUnchanged);
  EXPECT_EQ(verdict({{1000}, {900}}), Verdict::kInconclusive);
  EXPECT_EQ(verdict({{1000, 1000}, {900, 900}}), Verdict::kFaster);
  EXPECT_EQ(verdict({{1000, 1900}, {900, 700}}), Verdict::kInconclusive);
}

TEST(Decide, PassesNoiseAndFailsTheFirstAllocation) {
  const auto always = [](double base, double head) {
    return DecidedBy(Metric::kAllocations, {std::vector(5, base), std::vector(5, head)},
                     {.time = false, .memory = true})
        .allocations->verdict;
  };
  EXPECT_EQ(always(0, 0), Verdict::kUnchanged);
  EXPECT_EQ(always(0, 0.04), Verdict::kUnchanged);
  EXPECT_EQ(always(0, 1), Verdict::kHeavier);
}

}  // namespace
}  // namespace algorace
