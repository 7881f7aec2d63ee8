#include "algorace/subjects/benchmark/run.h"

#include "support.h"

namespace algorace {
namespace {

TEST(SuiteRun, WaitsForTheTimeThatABenchmarkInsistsOn) {
  const Suite suite = {.path = "bench", .timeout = 0.01};
  const Round round = {{.seconds = 0.01}};
  const auto timeout = [&](const std::string& name) {
    return SuiteRun(suite, 0, round).Start(".", {name}).timeout;
  };
  EXPECT_LT(timeout("a"), 1);
  EXPECT_GT(timeout("a/min_time:30.000"), 2 * 30);
  EXPECT_GT(timeout("a/min_time:1.000/min_warmup_time:50.000/real_time"), 2 * 50);
}

TEST(SuiteRun, ShortensTheMinTimesOfAWholeSuite) {
  using ::testing::Contains;
  using ::testing::Not;
  using ::testing::StartsWith;
  Suite suite = {.path = "bench"};
  suite.shortens_min_time = true;
  const Round round = {{.seconds = 0.125}};
  const auto start = [&](const std::vector<std::string>& names) {
    return SuiteRun(suite, 0, round).Start(".", names);
  };
  // The flag is for a benchmark without a time of its own, and goes by the faster clock too.
  const Command mixed =
      start({"a/min_time:4.000", "b", "c/min_time:1.000", "d/min_time:0.500/real_time"});
  EXPECT_THAT(mixed.environment, Contains(StartsWith("ALGORACE_FAST_CLOCK=8/")));
  EXPECT_THAT(mixed.arguments, Contains("--benchmark_min_time=1000000e-6"));
  const Command by_the_wall = start({"a/min_time:4.000", "b/real_time"});
  EXPECT_THAT(by_the_wall.environment, Not(Contains(StartsWith("ALGORACE_FAST_CLOCK"))));
  EXPECT_THAT(by_the_wall.arguments, Contains("--benchmark_min_time=0125000e-6"));
}

}  // namespace
}  // namespace algorace
