#include "algorace/why/cause.h"

#include <random>

#include "algorace/report/causes.h"
#include "support.h"

namespace algorace {
namespace {

// A profile whose time is all in one scalar loop of its own.
Profile Counting(SimulatedCounts counts, TimeShares shares = {}) {
  return {.counts = counts,
          .shares = shares,
          .by_time = true,
          .loop = HotLoop{.share = 1, .loops = true, .own = true, .access_bits = 32}};
}

Profile Vectorised(SimulatedCounts counts) {
  Profile profile = Counting(counts);
  profile.loop->vector_bits = 128;
  return profile;
}

TEST(CauseOfGap, NamesTheOneKindOfEvidenceThatIsEnough) {
  const Profile plain = Counting({.instructions = 5, .cache_misses = 0.06});
  const auto cause = [&](const Profile& slower, double ratio) {
    return CauseOfGap(slower, plain, {0.5 * ratio, 0.5});
  };
  EXPECT_EQ(cause(Counting({.instructions = 50, .cache_misses = 0.06}), 10), Cause::kInstructions);
  EXPECT_EQ(cause(Counting({.instructions = 5.3, .cache_misses = 0.06}), 1.06),
            Cause::kInstructions);
  EXPECT_EQ(cause(Counting({.instructions = 850}), 500), Cause::kInstructions);
  EXPECT_EQ(cause(Counting({.instructions = 5, .branch_misses = 0.5}), 6), Cause::kBranches);
  EXPECT_EQ(cause(Counting({5, 0, 1, 1}), 200), Cause::kCache);
  EXPECT_EQ(cause(Counting({.instructions = 6, .cache_misses = 0.06}), 8), Cause::kLatency);
  EXPECT_EQ(cause(Counting({.instructions = 200}, {.allocation = 0.7}), 30), Cause::kAllocation);
  EXPECT_EQ(cause(Counting({.instructions = 9}, {.system = 0.8}), 300), Cause::kSystem);
  EXPECT_EQ(cause(Counting({.instructions = 9}, {.waiting = 0.9}), 10), Cause::kWaiting);
}

TEST(CauseOfGap, BlamesScalarCodeOnlyForWhatVectorsCanSave) {
  const Profile faster = Vectorised({.instructions = 1.25});
  EXPECT_EQ(CauseOfGap(Counting({.instructions = 6}), faster, {0.6, 0.15}), Cause::kScalar);
  EXPECT_EQ(CauseOfGap(Counting({.instructions = 60}), faster, {6, 0.15}), Cause::kInstructions);
  EXPECT_EQ(CauseOfGap(Vectorised({.instructions = 6}), faster, {0.6, 0.15}), Cause::kInstructions);
}

TEST(CauseOfGap, IsUnclearWhereTheEvidenceFallsShort) {
  const Profile plain = Counting({.instructions = 5});
  const auto cause = [&](const Profile& slower, double ratio) {
    return CauseOfGap(slower, plain, {0.5 * ratio, 0.5});
  };
  EXPECT_EQ(cause(plain, 1.1), Cause::kUnclear) << "as when code has only moved";
  EXPECT_EQ(cause(Counting({.instructions = 35, .branch_misses = 0.5}), 9), Cause::kUnclear)
      << "two causes are about equal";
  EXPECT_EQ(cause(Counting({.instructions = 5, .branch_misses = 0.6}), 2), Cause::kUnclear)
      << "so many misses do not fit in the time, so the real predictor has learnt the pattern";
  EXPECT_EQ(cause({}, 9), Cause::kUnclear);
  Profile threaded = Counting({.instructions = 50});
  threaded.parallel = true;
  EXPECT_EQ(cause(threaded, 9), Cause::kUnclear);
  Profile in_library = plain;
  in_library.loop->own = false;
  EXPECT_EQ(cause(in_library, 9), Cause::kUnclear);
}

// Both sides spend the same time in the kernel, which is sampled at 60 ticks. The gap is all in
// instructions, unless `in_kernel`.
double ShareBlamedOnTheKernel(double kernel_share, double ratio, bool in_kernel) {
  constexpr int kRuns = 4000;
  std::mt19937_64 random(1);
  const auto sampled = [&](double share) {
    return TimeShares{.system = std::binomial_distribution(60, share)(random) / 60.0};
  };
  const double extra = ratio - 1;
  int blamed = 0;
  for (int run = 0; run < kRuns; ++run) {
    const Profile faster = Counting({10 * (1 - kernel_share)}, sampled(kernel_share));
    const Profile slower = Counting({10 * (1 - kernel_share + (in_kernel ? 0 : extra))},
                                    sampled((kernel_share + (in_kernel ? extra : 0)) / ratio));
    blamed += CauseOfGap(slower, faster, {ratio, 1}) == Cause::kSystem ? 1 : 0;
  }
  return static_cast<double>(blamed) / kRuns;
}

TEST(CauseOfGap, SeldomMistakesTheNoiseOfSamplingForACause) {
  for (const double share : {0.05, 0.3, 0.8}) {
    for (const double ratio : {1.04, 1.2, 2.0})
      EXPECT_LT(ShareBlamedOnTheKernel(share, ratio, false), 0.005) << share << " " << ratio;
    EXPECT_GT(ShareBlamedOnTheKernel(share, 2, true), 0.99) << share;
  }
}

TEST(DescribeGap, GivesTheCauseWithItsFigures) {
  const Profile columns = Counting({5, 0, 1, 0});
  const Profile rows = Counting({5, 0, 0.0625, 0});
  EXPECT_EQ(DescribeGap({"columns", columns}, {"rows", rows}, {10, Cause::kCache, "cell"}),
            "columns is 10.0× slower than rows because it has 16 times the L1 cache misses (1 "
            "against 0.0625, simulated), with about as many instructions (5 against 5 per cell).");
  EXPECT_THAT(DescribeGap({"a", {}}, {"b", rows}, {2, Cause::kCache, "cell"}),
              HasSubstr("without counts the cause is unclear"));
}

}  // namespace
}  // namespace algorace
