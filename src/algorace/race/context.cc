#include <sys/utsname.h>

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

Context CurrentContext(uint64_t seed) {
  utsname system{};
  uname(&system);
  return {.date = Date(),
          .cpu = CpuName(),
          .cores = std::thread::hardware_concurrency(),
          .system = absl::StrCat(system.sysname, " ", system.machine),
          .compiler = kBuild.compiler,
          .flags = kBuild.flags,
          .target = CurrentTarget(),
          .commit = kBuild.commit,
          .seed = seed};
}

}  // namespace algorace
