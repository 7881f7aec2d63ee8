// The error rates of the gate on the rows that a program prints, at the default threshold of 3%.
#include <iostream>

#include "algorace/decide/printed.h"
#include "model.h"

namespace algorace {
namespace {

// The pairs that a slow program gets by default, and the most that any program gets.
constexpr size_t kFewPairs = 10;
constexpr size_t kAllPairs = SIZE_MAX;

// Gives the rule the pairs that it asks for, up to a limit. The sides take turns to go first.
Finding Gated(const std::function<double(size_t side)>& draw, PrintedBenchmark row,
              size_t most_pairs, double rows = 1) {
  size_t wanted = 1;
  for (size_t pairs = 1;; ++pairs) {
    for (const size_t side : BalancedOrder(2, pairs)) row.sides[side].values.push_back(draw(side));
    if (pairs < wanted) continue;
    const Decision decision = DecidePrinted(row, kGateErrorRate / rows, {});
    if (!decision.next || pairs >= most_pairs) return decision.finding;
    wanted += decision.next->rounds;
  }
}

PrintedBenchmark Row(bool is_time, double step, const std::string& unit = "") {
  return {"a", is_time, unit, {{.step = step}, {.step = step}}};
}

class PrintedRates : public Simulation {
 protected:
  // The share of the runs that end with this exit status.
  double Share(int status, double ratio, size_t most_pairs, int runs, double rows = 1) {
    double count = 0;
    const auto draw = [&](size_t side) { return model.Factor() * (side == kHead ? ratio : 1); };
    for (int run = 0; run < runs; ++run)
      count += ExitStatus(Gated(draw, Row(true, 1e-6), most_pairs, rows)) == status;
    std::cout << "at " << ratio << ", status " << status << ": " << count / runs << "\n";
    return count / runs;
  }
};
INSTANTIATE_TEST_SUITE_P(Under, PrintedRates, kAllNoises, NameOfNoise);

TEST_P(PrintedRates, NearTheThresholdWithFewPairs) {
  EXPECT_LE(Share(1, 1.029, kFewPairs, 2000), 0.01);
  EXPECT_LE(20 * Share(1, 1.025, kFewPairs, 4000, 20), 0.01);
  EXPECT_LE(Share(0, 1.031, kFewPairs, 2000), 0.02);
}

TEST_P(PrintedRates, NearTheThresholdWithAllPairs) {
  EXPECT_LE(Share(1, 1.029, kAllPairs, 300), 0.01);
  EXPECT_LE(Share(0, 1.031, kAllPairs, 300), 0.02);
}

TEST_P(PrintedRates, FarFromTheThreshold) {
  EXPECT_GE(Share(1, 1.5, kFewPairs, 500, 10), tame ? 0.99 : 0.9);
  EXPECT_GE(Share(1, 1.15, kFewPairs, 500, 10), tame ? 0.9 : 0.2);
  EXPECT_GE(Share(1, 1.10, kAllPairs, 300, 10), 0.99);
  EXPECT_GE(Share(0, 1, kAllPairs, 300), 0.97);
}

TEST(PrintedRatesOfACount, ThatHasTwoValues) {
  Model model(Noise::kNormal);
  int failed = 0;
  for (int run = 0; run < 5000; ++run) {
    const auto draw = [&](size_t /*side*/) { return model.Chance(0.5) ? 3 : 4; };
    failed += ExitStatus(Gated(draw, Row(false, 1), kFewPairs)) == 1;
  }
  EXPECT_LE(failed, 50);
}

Finding Exactly(double base, double head, const PrintedBenchmark& row) {
  return Gated([=](size_t side) { return side == kBase ? base : head; }, row, kAllPairs);
}

TEST(PrintedValue, ThatNeverVariesIsDecidedAtOnce) {
  const Finding larger = Exactly(20, 21, Row(false, 1));
  EXPECT_EQ(larger.verdict, Verdict::kHeavier);
  EXPECT_EQ(larger.value->samples, 4U);
  EXPECT_EQ(Exactly(20, 20, Row(false, 1)).verdict, Verdict::kUnchanged);
  EXPECT_EQ(Exactly(0, 0, Row(false, 1)).verdict, Verdict::kUnchanged);
  EXPECT_EQ(Exactly(0, 1, Row(false, 1)).verdict, Verdict::kHeavier);
  EXPECT_EQ(Exactly(1, 0, Row(false, 1)).verdict, Verdict::kLighter);
}

TEST(PrintedValue, WithTooFewDigitsShowsOnlyALargeChange) {
  for (const PrintedBenchmark& row : {Row(true, 1), Row(false, 1, "MB/s")}) {
    for (const double value : {0, 12}) {
      const Finding same = Exactly(value, value, row);
      EXPECT_EQ(same.verdict, Verdict::kInconclusive);
      EXPECT_THAT(same.note, HasSubstr("too few digits"));
    }
    EXPECT_EQ(Exactly(1200, 1200, row).verdict, Verdict::kUnchanged);
  }
  EXPECT_EQ(Exactly(12, 13, Row(true, 1)).verdict, Verdict::kInconclusive);
  EXPECT_EQ(Exactly(12, 20, Row(true, 1)).verdict, Verdict::kSlower);
  EXPECT_EQ(Exactly(0, 20, Row(true, 1)).verdict, Verdict::kSlower);
  EXPECT_EQ(Exactly(20, 12, Row(false, 1, "MB/s")).verdict, Verdict::kSlower);
}

}  // namespace
}  // namespace algorace
