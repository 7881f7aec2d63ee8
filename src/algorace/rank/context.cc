#include <algorithm>

#include "algorace/base/build.h"
#include "algorace/base/simd.h"
#include "algorace/rank/results.h"

namespace algorace {

Context TakeContext(std::vector<RacedProblem>& problems, uint64_t seed) {
  const detail::Toolchain library = LibraryToolchain();
  Context context = {.machine = ThisMachine(),
                     .compiler = library.compiler,
                     .flags = library.flags,
                     .target = CurrentTarget(),
                     .commit = kCommit,
                     .seed = seed};
  std::vector<RacedVariant*> built;
  for (RacedProblem& problem : problems) {
    for (RacedVariant& variant : problem.variants) {
      if (variant.compiler.empty()) continue;
      built.push_back(&variant);
      if (variant.compiler == library.compiler && variant.flags == library.flags) continue;
      context.compiler = variant.compiler;
      context.flags = variant.flags;
    }
  }
  const bool alike = std::ranges::all_of(built, [&](const RacedVariant* variant) {
    return variant->compiler == context.compiler && variant->flags == context.flags;
  });
  for (RacedVariant* variant : built) {
    if (alike) variant->compiler = variant->flags = "";
  }
  return context;
}

}  // namespace algorace
