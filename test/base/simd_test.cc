#include "algorace/base/simd.h"
#include "support.h"

namespace algorace {
namespace {

TEST(Simd, RunsOnTheBestTargetUntilAnotherIsPinned) {
  const std::vector<std::string> targets = SupportedTargets();
  EXPECT_EQ(CurrentTarget(), targets.at(0));
  for (const std::string& target : targets) {
    PinTarget(target);
    EXPECT_EQ(CurrentTarget(), target);
  }
  PinTarget(targets[0]);
  EXPECT_EQ(SupportedTargets(), targets);
}

}  // namespace
}  // namespace algorace
