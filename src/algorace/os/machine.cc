#include "algorace/os/machine.h"

#include <sys/utsname.h>

#include <array>
#include <ctime>
#include <fstream>
#include <thread>

#include "absl/strings/str_cat.h"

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

Machine ThisMachine() {
  utsname system{};
  uname(&system);
  return {Date(), CpuName(), std::thread::hardware_concurrency(),
          absl::StrCat(system.sysname, " ", system.machine)};
}

}  // namespace algorace
