#include "algorace/os/resources.h"

#include <sched.h>
#include <sys/resource.h>

#include <ctime>
#include <fstream>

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

}  // namespace

double PeakBytes() { return 1024 * static_cast<double>(OwnUsage().ru_maxrss); }

void ResetPeakBytes() { std::ofstream("/proc/self/clear_refs") << "5"; }

long Waits() { return OwnUsage().ru_nvcsw; }

double ThreadSeconds() { return Seconds(CLOCK_THREAD_CPUTIME_ID); }

bool OtherThreadsRan() {
  const double process = Seconds(CLOCK_PROCESS_CPUTIME_ID);
  return process > ThreadSeconds();  // Read second, so a lone thread is never behind.
}

size_t UsableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? static_cast<size_t>(CPU_COUNT(&cores))
                                                         : 1;
}

int CurrentCore() { return sched_getcpu(); }

void PinToCore(int core) {
  cpu_set_t cores;
  CPU_ZERO(&cores);
  CPU_SET(static_cast<size_t>(core), &cores);
  sched_setaffinity(0, sizeof cores, &cores);  // If it fails, samples are only noisier.
}

}  // namespace algorace
