#include "algorace/subjects/benchmark/run.h"

#include "support.h"

namespace algorace {
namespace {

TEST(SuiteRun, WaitsForTheTimeThatABenchmarkInsistsOn) {
  const Suite suite = {.path = "bench", .timeout = 0.01};
  const Round round = {{.seconds = 0.01}};
  const auto timeout = [&](const std::string& name) {
    return SuiteRun(suite, 0, round).Start(".", name).timeout;
  };
  EXPECT_LT(timeout("a"), 1);
  EXPECT_GT(timeout("a/min_time:30.000"), 2 * 30);
  EXPECT_GT(timeout("a/min_time:1.000/min_warmup_time:50.000/real_time"), 2 * 50);
}

}  // namespace
}  // namespace algorace
