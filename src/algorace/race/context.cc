#include <sys/utsname.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <fstream>
#include <thread>

#include "absl/strings/str_cat.h"

#include "algorace/base/build.h"
#include "algorace/base/simd.h"
#include "algorace/race/results.h"

namespace algorace {
namespace {

std::string Date() {
  const std::time_t now = std::time(nullptr);
  std::array<char, 32> text{};
  return {text.data(),
          std::strftime(text.data(), text.size(), "%Y-%m-%d %H:%M UTC", std::gmtime(&now))};
}

std::string CpuName() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    const size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) return line.substr(colon + 2);
  }
  return "unknown CPU";
}

}  // namespace

Context TakeContext(std::vector<RacedProblem>& problems, uint64_t seed) {
  const detail::Toolchain library = LibraryToolchain();
  utsname system{};
  uname(&system);
  Context context = {.date = Date(),
                     .cpu = CpuName(),
                     .cores = std::thread::hardware_concurrency(),
                     .system = absl::StrCat(system.sysname, " ", system.machine),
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
