#include "algorace/base/simd.h"

#include <cstdint>

#include "algorace/base/dispatch.h"
#include "algorace/base/names.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorace/base/simd.cc"
#include "hwy/foreach_target.h"

#include "hwy/highway.h"

namespace algorace::HWY_NAMESPACE {
int64_t Target() { return HWY_TARGET; }
}  // namespace algorace::HWY_NAMESPACE

#if HWY_ONCE
namespace algorace {

HWY_EXPORT(Target);

namespace {

// The list is cached, because after PinTarget, Highway reports only the pinned target. On Arm
// without AES its list can be empty, and then the target that dispatch reaches is used instead.
const std::vector<int64_t>& Targets() {
  static const std::vector<int64_t> kListed = hwy::SupportedAndGeneratedTargets();
  static const std::vector<int64_t> kReached = {ALGORACE_DISPATCH(Target)()};
  return kListed.empty() ? kReached : kListed;
}

}  // namespace

std::vector<std::string> SupportedTargets() {
  std::vector<std::string> names;
  for (const int64_t target : Targets()) names.emplace_back(hwy::TargetName(target));
  return names;
}

std::string CurrentTarget() { return hwy::TargetName(ALGORACE_DISPATCH(Target)()); }

void PinTarget(const std::string& name) {
  hwy::SetSupportedTargetsForTest(Targets()[IndexOf(SupportedTargets(), name, "SIMD target")]);
}

}  // namespace algorace
#endif
