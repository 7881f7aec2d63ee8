// A library that is preloaded into a Google Benchmark suite to shorten a benchmark that sets its
// own MinTime(), which no flag overrides. It makes the clocks of CPU time run faster, so that the
// minimum is reached sooner. See algorace/subjects/benchmark/run.cc.
#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <ctime>

namespace {

constexpr int64_t kNanosecondsPerSecond = 1'000'000'000;

// The variable holds the factor, followed by the path of a file. That is made to show that the
// factor has been used.
int64_t TakeFactor() {
  const char* setting = std::getenv("ALGORACE_FAST_CLOCK");
  if (setting == nullptr) return 1;
  char* path = nullptr;
  const int64_t factor = std::strtoll(setting, &path, 10);
  const int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
  return close(file) == 0 ? factor : 1;
}

}  // namespace

extern "C" int clock_gettime(clockid_t clock, timespec* time) noexcept {
  static const auto kReal =
      reinterpret_cast<int (*)(clockid_t, timespec*)>(dlsym(RTLD_NEXT, "clock_gettime"));
  if (clock != CLOCK_THREAD_CPUTIME_ID && clock != CLOCK_PROCESS_CPUTIME_ID)
    return kReal(clock, time);
  static const int64_t kFactor = TakeFactor();
  const int status = kReal(clock, time);
  const int64_t nanoseconds = kFactor * time->tv_nsec;
  time->tv_sec = kFactor * time->tv_sec + nanoseconds / kNanosecondsPerSecond;
  time->tv_nsec = nanoseconds % kNanosecondsPerSecond;
  return status;
}
