#include "algorace/os/resources.h"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cmath>
#include <ctime>
#include <fstream>
#include <map>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"

namespace algorace {
namespace {

rusage OwnUsage() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage;
}

double Seconds(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

// The folders of this process's cgroups and their ancestors, and whether each is of version 1.
std::map<std::filesystem::path, bool> Groups(const std::filesystem::path& root,
                                             const std::string& controller) {
  std::map<std::filesystem::path, bool> folders;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    // A line is "id:controllers:path". In version 2, the list of controllers is empty.
    const std::vector<std::string> parts = absl::StrSplit(line, absl::MaxSplits(':', 2));
    const bool old = absl::StrContains("," + parts.at(1) + ",", "," + controller + ",");
    if (!old && !parts[1].empty()) continue;
    std::filesystem::path group = root / "sys/fs/cgroup" / (old ? controller : "");
    for (const std::filesystem::path& name : std::filesystem::path(parts.at(2)))
      folders[group /= name.relative_path()] = old;
  }
  return folders;
}

}  // namespace

double PeakBytes() { return 1024 * static_cast<double>(OwnUsage().ru_maxrss); }

void ResetPeakBytes() {
  constexpr const char* kResetPeakResidentSize = "5";  // See proc(5).
  std::ofstream("/proc/self/clear_refs") << kResetPeakResidentSize;
}

long PageFaults() { return OwnUsage().ru_minflt; }

double ProcessSeconds() { return Seconds(CLOCK_PROCESS_CPUTIME_ID); }

long VoluntarySwitches() { return OwnUsage().ru_nvcsw; }

double ThreadSeconds() { return Seconds(CLOCK_THREAD_CPUTIME_ID); }

bool OtherThreadsRan() {
  const double process = ProcessSeconds();
  // The thread's clock is read second, so that a lone thread never has less than its process.
  return process > ThreadSeconds();
}

double MachineBytes(const std::filesystem::path& root) {
  double bytes = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * getpagesize();
  for (const auto& [group, old] : Groups(root, "memory")) {
    double most = 0;
    std::ifstream(group / (old ? "memory.limit_in_bytes" : "memory.max")) >> most;
    if (most > 0) bytes = std::min(bytes, most);
  }
  return bytes;
}

double DefaultMemoryLimit() {
  static const double kBytes = MachineBytes() / 2;
  return kBytes;
}

double CoreQuota(const std::filesystem::path& root) {
  double cores = INFINITY;
  for (const auto& [group, old] : Groups(root, "cpu")) {
    long quota = 0;
    long period = 0;
    std::ifstream(group / (old ? "cpu.cfs_quota_us" : "cpu.max")) >> quota >> period;
    if (old) std::ifstream(group / "cpu.cfs_period_us") >> period;
    if (quota > 0)
      cores = std::min(cores, static_cast<double>(quota) / static_cast<double>(period));
  }
  return cores;
}

std::vector<int> UsableCores() {
  cpu_set_t allowed{};
  sched_getaffinity(0, sizeof allowed, &allowed);
  const double quota = CoreQuota();
  std::vector<int> cores = {CurrentCore()};
  for (int step = 1; step < CPU_SETSIZE && static_cast<double>(cores.size() + 1) <= quota; ++step) {
    const int core = (cores[0] + step) % CPU_SETSIZE;
    if (CPU_ISSET(static_cast<size_t>(core), &allowed)) cores.push_back(core);
  }
  return cores;
}

int CurrentCore() { return sched_getcpu(); }

void PinToCore(int core) {
  cpu_set_t cores;
  CPU_ZERO(&cores);
  CPU_SET(static_cast<size_t>(core), &cores);
  sched_setaffinity(0, sizeof cores, &cores);  // If it fails, samples are only noisier.
}

void LeaveCore(int core) {
  cpu_set_t allowed;
  if (CurrentCore() != core || sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
  cpu_set_t others = allowed;
  CPU_CLR(static_cast<size_t>(core), &others);
  sched_setaffinity(0, sizeof others, &others);  // It fails if there is no other.
  sched_setaffinity(0, sizeof allowed, &allowed);
}

}  // namespace algorace
