#include "algorace/os/machine.h"

#include <sys/utsname.h>

#include <array>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <memory>
#include <thread>

#include "absl/strings/str_cat.h"
#include "algorace/os/files.h"
#include "algorace/os/pattern.h"

namespace algorace {
namespace {

std::string Date() {
  const std::time_t now = std::time(nullptr);
  std::array<char, 32> text{};
  return {text.data(),
          std::strftime(text.data(), text.size(), "%Y-%m-%d %H:%M UTC", std::gmtime(&now))};
}

// This asks lscpu, because on Arm the kernel gives only a part number and not the CPU's name.
std::string CpuName() {
  const std::shared_ptr<FILE> lscpu(popen("LC_ALL=C lscpu 2>/dev/null", "re"), [](FILE* pipe) {
    if (pipe != nullptr) pclose(pipe);
  });
  const std::string said = lscpu ? ReadAll(FromDescriptor(fileno(lscpu.get()), "lscpu")) : "";
  return Pattern("\n *Model name: *([^\n]+)").Capture("\n" + said).value_or("unknown CPU");
}

}  // namespace

Machine ThisMachine() {
  utsname system{};
  uname(&system);
  static const std::string kCpu = CpuName();
  return {Date(), kCpu, std::thread::hardware_concurrency(),
          absl::StrCat(system.sysname, " ", system.machine)};
}

std::vector<uint64_t> CacheSizes() {
  std::vector<uint64_t> sizes;
  for (int index = 0;; ++index) {
    const std::string folder = absl::StrCat("/sys/devices/system/cpu/cpu0/cache/index", index);
    std::string type;
    uint64_t kibibytes = 0;
    std::ifstream(folder + "/type") >> type;
    if (!(std::ifstream(folder + "/size") >> kibibytes)) return sizes;
    if (type != "Instruction") sizes.push_back(1024 * kibibytes);
  }
}

}  // namespace algorace
