#include "algorace/base/simd.h"

#include "support.h"

namespace algorace {
namespace {

TEST(Simd, RunsOnTheBestTargetUntilAnotherIsPinned) {
  const std::vector<std::string> targets = SupportedTargets();
  EXPECT_EQ(CurrentTarget(), targets.at(0));
  for (auto target = targets.rbegin(); target != targets.rend(); ++target) {
    PinTarget(*target);
    EXPECT_EQ(CurrentTarget(), *target);
  }
  EXPECT_EQ(SupportedTargets(), targets);
}

}  // namespace
}  // namespace algorace
