#include <algorithm>

#include "algorace/base/build.h"
#include "algorace/base/simd.h"
#include "algorace/decide/results.h"

namespace algorace {

Context TakeContext(std::vector<RaceResult>& races, uint64_t seed) {
  const detail::Toolchain library = LibraryToolchain();
  Context context = {.machine = ThisMachine(),
                     .compiler = library.compiler,
                     .flags = library.flags,
                     .target = CurrentTarget(),
                     .commit = kCommit,
                     .seed = seed};
  std::vector<Entrant*> built;
  for (RaceResult& race : races) {
    for (Entrant& entrant : race.entrants) {
      if (entrant.compiler.empty()) continue;
      built.push_back(&entrant);
      if (entrant.compiler == library.compiler && entrant.flags == library.flags) continue;
      context.compiler = entrant.compiler;
      context.flags = entrant.flags;
    }
  }
  const bool alike = std::ranges::all_of(built, [&](const Entrant* entrant) {
    return entrant->compiler == context.compiler && entrant->flags == context.flags;
  });
  for (Entrant* entrant : built) {
    if (alike) entrant->compiler = entrant->flags = "";
  }
  return context;
}

}  // namespace algorace
