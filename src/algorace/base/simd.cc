#include "algorace/base/simd.h"

#include <cstdint>

#include "algorace/base/dispatch.h"
#include "algorace/base/names.h"
#include "hwy/highway.h"

namespace algorace {
namespace {

int64_t pinned = 0;

int64_t CpuTargets() {
#if HWY_ARCH_X86 && HWY_MAJOR == 1 && HWY_MINOR == 0
  // See dispatch.h. Each target needs everything that the one before it needs.
  __builtin_cpu_init();
  int64_t targets = HWY_SCALAR | HWY_EMU128;
  if (!__builtin_cpu_supports("ssse3")) return targets;
  targets |= HWY_SSSE3;
  if (!__builtin_cpu_supports("sse4.2") || !__builtin_cpu_supports("pclmul") ||
      !__builtin_cpu_supports("aes")) {
    return targets;
  }
  targets |= HWY_SSE4;
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2") ||
      !__builtin_cpu_supports("fma")) {
    return targets;
  }
  targets |= HWY_AVX2;
  if (!__builtin_cpu_supports("avx512vl") || !__builtin_cpu_supports("avx512dq") ||
      !__builtin_cpu_supports("avx512bw")) {
    return targets;
  }
  return targets | HWY_AVX3;
#else
  return hwy::SupportedTargets();
#endif
}

// Highway gives better targets lower bits.
std::vector<int64_t> Targets() {
  std::vector<int64_t> targets;
  for (int64_t rest = CpuTargets() & HWY_TARGETS; rest != 0; rest &= rest - 1) {
    targets.push_back(rest & -rest);
  }
  return targets;
}

}  // namespace

constinit hwy::ChosenTarget chosen_target;

void ChooseBestTarget() { chosen_target.Update(CpuTargets()); }

std::vector<std::string> SupportedTargets() {
  std::vector<std::string> names;
  for (const int64_t target : Targets()) names.emplace_back(hwy::TargetName(target));
  return names;
}

std::string CurrentTarget() { return hwy::TargetName(pinned != 0 ? pinned : Targets().front()); }

void PinTarget(const std::string& name) {
  pinned = Targets()[IndexOf(SupportedTargets(), name, "SIMD target")];
  chosen_target.Update(pinned);
}

}  // namespace algorace
