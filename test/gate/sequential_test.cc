// The gate's statistics, on seeded samples and a made-up clock.
#include "algorace/gate/sequential.h"

#include "algorace/gate/verdict.h"
#include "stats/noise.h"
#include "support.h"

namespace algorace {
namespace {

class Sequential : public ::testing::Test {
 protected:
  // The machine drifts by half, which pairing has to cancel. A pair's noise is 6%.
  Sampler Costing(double cost) {
    return [this, cost] {
      now += 0.005;
      return cost * (1.25 + std::sin(now) / 4) * Noise(random, 0.06 / std::sqrt(2.0));
    };
  }

  std::vector<Duel> Gate(const std::vector<double>& ratios, double budget = 1e9) {
    std::vector<Duel> duels;
    duels.reserve(ratios.size());
    for (const double ratio : ratios) duels.emplace_back(Costing(1), Costing(ratio));
    RunDuels(duels, {1.03, ratios.size(), budget, [this] { return now; }});
    return duels;
  }

  int Count(Verdict verdict, int runs, const std::vector<double>& ratios) {
    int count = 0;
    for (int run = 0; run < runs; ++run) {
      count += std::ranges::any_of(
          Gate(ratios), [&](const Duel& duel) { return Judge(duel.ratio, 1.03) == verdict; });
    }
    return count;
  }

  Random random{1};
  double now = 0;
};

// Right at the threshold, every look at every benchmark is a chance to be wrong.
TEST_F(Sequential, KeepsItsErrorRateOverManyBenchmarksAndLooks) {
  EXPECT_LE(Count(Verdict::kSlower, 1000, std::vector(10, 1.03)), 10);
}

TEST_F(Sequential, PassesIdenticalCode) {
  EXPECT_EQ(Count(Verdict::kSlower, 5, std::vector(200, 1.0)), 0);
  EXPECT_EQ(Count(Verdict::kInconclusive, 100, {1, 1, 1}), 0);
}

TEST_F(Sequential, CatchesFivePercent) {
  EXPECT_GE(Count(Verdict::kSlower, 100, {1, 1.05, 1}), 95);
}

TEST_F(Sequential, SpendsItsBudgetOnTheUndecided) {
  const std::vector<Duel> duels = Gate({2, 1.03}, 2);
  EXPECT_EQ(duels[0].head().samples.size(), 16U);
  EXPECT_NEAR(static_cast<double>(duels[1].head().samples.size()), 184, 1);
  EXPECT_EQ(Judge(duels[1].ratio, 1.03), Verdict::kInconclusive);
}

TEST_F(Sequential, RunsOnePairEvenWithoutABudget) {
  const std::vector<Duel> duels = Gate({2, 2}, 0);
  EXPECT_EQ(duels[1].head().samples.size(), 1U);
  EXPECT_EQ(Judge(duels[1].ratio, 1.03), Verdict::kInconclusive);
}

}  // namespace
}  // namespace algorace
