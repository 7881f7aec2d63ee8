// The gate's statistics, on seeded samples.
#include "algorace/gate/timing.h"

#include "algorace/gate/counting.h"
#include "algorace/suite/reading.h"
#include "stats/noise.h"
#include "support.h"

namespace algorace {
namespace {

class Sequential : public ::testing::Test {
 protected:
  // The machine drifts by half, which pairing has to cancel. A pair's noise is 3%.
  Change Decide(const std::function<double(double seconds)>& ratio, double benchmarks = 1) {
    Timing timing({1.03, kGateErrorRate / benchmarks});
    while (timing.open()) {
      timing.Advance([&](double seconds, Paired& pairs) {
        const double speed = 1.25 + std::sin(++now) / 4;
        pairs.Add(speed * Noise(random, 0.02), speed * ratio(seconds) * Noise(random, 0.02));
      });
    }
    Finding finding;
    timing.Report(finding);
    return *finding.time;
  }

  int Count(Verdict verdict, int runs, const std::function<double(double)>& ratio,
            double benchmarks = 1) {
    int count = 0;
    for (int run = 0; run < runs; ++run) count += Decide(ratio, benchmarks).verdict == verdict;
    return count;
  }

  Random random{1};
  double now = 0;
};

// Right at the threshold, every look is a chance to be wrong.
TEST_F(Sequential, KeepsItsErrorRateOverAllLooks) {
  EXPECT_LE(Count(Verdict::kSlower, 1000, [](double) { return 1.03; }), 10);
}

TEST_F(Sequential, PassesIdenticalCode) {
  EXPECT_GE(Count(
                Verdict::kUnchanged, 200, [](double) { return 1; }, 200),
            199);
}

TEST_F(Sequential, CatchesFivePercent) {
  EXPECT_GE(Count(
                Verdict::kSlower, 100, [](double) { return 1.05; }, 3),
            95);
}

TEST_F(Sequential, SettlesAnEasyCaseAtTheFirstLookThatCan) {
  const Change change = Decide([](double) { return 2; });
  EXPECT_EQ(change.raw.size(), 11U);
  EXPECT_EQ(change.raw_plain.size(), 1U);
}

TEST_F(Sequential, BelievesPlainRunsOverShortOnes) {
  EXPECT_EQ(Decide([](double seconds) { return seconds < kPlainSeconds ? 1 : 1.5; }).verdict,
            Verdict::kSlower);
  EXPECT_EQ(Decide([](double seconds) { return seconds < kPlainSeconds ? 1.5 : 0.9; }).verdict,
            Verdict::kFaster);
}

TEST_F(Sequential, FailsOutliersOnOneSideAlone) {
  const auto mood = [&] { return random() % 4 == 0 ? 10.0 : 1.0; };
  EXPECT_GE(Count(Verdict::kSlower, 100, [&](double) { return mood(); }), 98);
  EXPECT_EQ(Count(Verdict::kSlower, 100, [&](double) { return mood() / mood(); }), 0);
}

TEST_F(Sequential, PassesNothingWithoutAPlainPair) {
  Timing timing({});
  EXPECT_ANY_THROW(timing.Advance([](double seconds, Paired& pairs) {
    if (seconds == kPlainSeconds) throw Stopped("out of time");
    pairs.Add(1, 1);
  }));
  Finding finding;
  timing.Report(finding);
  EXPECT_EQ(finding.time->verdict, Verdict::kInconclusive);
}

TEST(Weigh, KeepsItsErrorRateOnCountsThatVary) {
  Random random(1);
  int alarms = 0;
  for (int run = 0; run < 2000; ++run) {
    Paired counts;
    Verdict verdict = Verdict::kInconclusive;
    while (verdict == Verdict::kInconclusive && counts.size() < LeastUnpaired(0.01)) {
      counts.Add(1000 + 500 * static_cast<double>(random() % 2),
                 1000 + 500 * static_cast<double>(random() % 2));
      verdict = Weigh(counts, {}, 0).verdict;
    }
    alarms += verdict == Verdict::kSlower;
  }
  EXPECT_LE(alarms, 20);
}

TEST(Weigh, PassesOnlyWhatRepeats) {
  EXPECT_EQ(Weigh({{1000}, {1000}}, {}, 0).verdict, Verdict::kUnchanged);
  EXPECT_EQ(Weigh({{1000}, {900}}, {}, 0).verdict, Verdict::kInconclusive);
  EXPECT_EQ(Weigh({{1000, 1000}, {900, 900}}, {}, 0).verdict, Verdict::kFaster);
  EXPECT_EQ(Weigh({{1000, 1900}, {900, 700}}, {}, 0).verdict, Verdict::kInconclusive);
}

TEST(Weigh, PassesNoiseAndFailsTheFirstAllocation) {
  const auto always = [](double base, double head) {
    return Weigh({std::vector(5, base), std::vector(5, head)}, {}, 0.05).verdict;
  };
  EXPECT_EQ(always(0, 0), Verdict::kUnchanged);
  EXPECT_EQ(always(0, 0.04), Verdict::kUnchanged);
  EXPECT_EQ(always(0, 1), Verdict::kSlower);
}

}  // namespace
}  // namespace algorace
