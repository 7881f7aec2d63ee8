// A library that is preloaded into a process to profile it. A timer interrupts the process, and the
// signal handler records its call stack. See algorace/subjects/profile/sampler.h.
#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <climits>
#include <csetjmp>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>

#include "algorace/subjects/profile/sample_log.h"

namespace {

using algorace::SampleLog;

// The period is no round number, so that the samples do not keep step with the kernel's own timer.
constexpr long kPeriodNanoseconds = 247'000;
// This signal is ignored by default, so it cannot end a program that resets its handlers.
constexpr int kSignal = SIGURG;

SampleLog* record;
timer_t timer;
std::atomic<size_t> phase;
std::atomic_flag changing_phase;
SampleLog::Phase at_phase_start;

// There is one timer, so only one thread walks its stack at a time.
pthread_t walker;
sigjmp_buf before_walk;
struct sigaction programs_action;

// Whether this thread is in dl_iterate_phdr. Some builds of libgcc unwind through that function,
// and a walk that interrupted it could wait for the loader's lock for ever.
[[gnu::tls_model("initial-exec")]] thread_local std::atomic<bool> listing_objects;

int RealClockGettime(clockid_t clock, timespec* time) {
  static const auto kReal =
      reinterpret_cast<int (*)(clockid_t, timespec*)>(dlsym(RTLD_NEXT, "clock_gettime"));
  return kReal(clock, time);
}

// The timer is set anew after each sample, so that a slow handler cannot starve the program.
void SetTimer() {
  const itimerspec once = {{}, {0, kPeriodNanoseconds}};
  timer_settime(timer, 0, &once, nullptr);
}

// Runs in place of the program's handler while a stack is walked. A fault of another thread is the
// program's own, and recurs once this has given the signal back.
void LeaveBrokenStack(int /*signal*/) {
  if (pthread_equal(pthread_self(), walker) != 0) siglongjmp(before_walk, 1);
  sigaction(SIGSEGV, &programs_action, nullptr);
}

// A stack cannot be walked at every instruction: not while an exception is changing its frames, nor
// in code without unwinding tables. If the walk faults, only the interrupted instruction is kept.
[[gnu::noinline]] void WalkStack(SampleLog::Stack& stack) {
  struct sigaction action {};
  action.sa_handler = LeaveBrokenStack;
  action.sa_flags = SA_NODEFER;
  walker = pthread_self();
  sigaction(SIGSEGV, &action, &programs_action);
  if (sigsetjmp(before_walk, 0) == 0) {
    stack.depth =
        static_cast<size_t>(backtrace(stack.frames.data(), static_cast<int>(stack.frames.size())));
  } else {
    stack.depth = SampleLog::kOwnFrames + 1;
  }
  sigaction(SIGSEGV, &programs_action, nullptr);
}

void TakeSample(int /*signal*/) {
  const int programs_errno = errno;
  if (record != nullptr && !changing_phase.test() && !listing_objects) {
    const size_t index = __atomic_fetch_add(&record->stack_count, 1, __ATOMIC_RELAXED);
    if (index >= record->stacks.size()) return;
    record->stacks[index].phase = phase;
    WalkStack(record->stacks[index]);
  }
  SetTimer();
  errno = programs_errno;
}

// What the process has used since it started.
SampleLog::Phase UsedSoFar() {
  const auto seconds = [](time_t whole, long parts, double unit) {
    return static_cast<double>(whole) + unit * static_cast<double>(parts);
  };
  timespec now{};
  rusage usage{};
  RealClockGettime(CLOCK_MONOTONIC, &now);
  getrusage(RUSAGE_SELF, &usage);
  return {{},
          seconds(now.tv_sec, now.tv_nsec, 1e-9),
          seconds(usage.ru_utime.tv_sec, usage.ru_utime.tv_usec, 1e-6),
          seconds(usage.ru_stime.tv_sec, usage.ru_stime.tv_usec, 1e-6),
          usage.ru_minflt,
          usage.ru_nvcsw};
}

void EndPhase() {
  const SampleLog::Phase now = UsedSoFar();
  SampleLog::Phase& ended = record->phases[phase];
  ended.seconds += now.seconds - at_phase_start.seconds;
  ended.user_seconds += now.user_seconds - at_phase_start.user_seconds;
  ended.system_seconds += now.system_seconds - at_phase_start.system_seconds;
  ended.page_faults += now.page_faults - at_phase_start.page_faults;
  ended.waits += now.waits - at_phase_start.waits;
}

// Continues the phase that has these readers, or starts one. Without room, it uses the first.
void StartPhase(const std::array<void*, 4>& readers) {
  auto& phases = record->phases;
  auto* const found = std::find_if(phases.begin() + 1, phases.end(), [&](const auto& one) {
    return one.readers == readers || one.readers[0] == nullptr;
  });
  if (found != phases.end()) found->readers = readers;
  phase = static_cast<size_t>(found - phases.begin()) % phases.size();
  at_phase_start = UsedSoFar();
}

int AddObject(dl_phdr_info* info, size_t /*size*/, void* count) {
  size_t& index = *static_cast<size_t*>(count);
  if (index == record->objects.size()) return 1;
  SampleLog::Object& object = record->objects[index++];
  object = {info->dlpi_addr, 0, {}};
  for (size_t i = 0; i < info->dlpi_phnum; ++i) {
    const auto& segment = info->dlpi_phdr[i];
    object.end = std::max(object.end, object.bias + segment.p_vaddr + segment.p_memsz);
  }
  std::array<char, PATH_MAX> path{};
  const char* name = info->dlpi_name[0] == '\0' ? "/proc/self/exe" : info->dlpi_name;
  if (realpath(name, path.data()) != nullptr) name = path.data();
  std::snprintf(object.path.data(), object.path.size(), "%.1023s", name);
  return 0;
}

// This runs at the start, and again at the end for the libraries that were loaded in between.
[[gnu::destructor]] void ListObjects() {
  size_t count = 0;
  if (record != nullptr) dl_iterate_phdr(AddObject, &count);
}

void StartRecord() {
  record = nullptr;  // That of a parent process.
  const char* folder = std::getenv(algorace::kSampleFolderVariable);
  if (folder == nullptr) return;
  std::array<char, PATH_MAX> path{};
  std::snprintf(path.data(), path.size(), "%s/XXXXXX", folder);
  const int file = mkstemp(path.data());
  if (file < 0) return;
  void* memory =
      ftruncate(file, sizeof(SampleLog)) != 0
          ? MAP_FAILED
          : mmap(nullptr, sizeof(SampleLog), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  close(file);
  sigevent event{};
  event.sigev_notify = SIGEV_SIGNAL;
  event.sigev_signo = kSignal;
  const bool fine = std::getenv(algorace::kFineClockVariable) != nullptr;
  if (memory == MAP_FAILED ||
      timer_create(fine ? CLOCK_MONOTONIC : CLOCK_PROCESS_CPUTIME_ID, &event, &timer) != 0)
    return;
  record = static_cast<SampleLog*>(memory);
  ListObjects();
  SetTimer();
}

[[gnu::constructor]] void StartSampling() {
  void* frame = nullptr;
  backtrace(&frame, 1);  // The first call loads the unwinder, which a signal handler must not do.
  struct sigaction action {};
  action.sa_handler = TakeSample;
  action.sa_flags = SA_RESTART;
  sigaction(kSignal, &action, nullptr);
  pthread_atfork(nullptr, nullptr, StartRecord);
  StartRecord();
}

}  // namespace

extern "C" int dl_iterate_phdr(int (*callback)(dl_phdr_info*, size_t, void*), void* data) {
  static const auto kReal =
      reinterpret_cast<decltype(&dl_iterate_phdr)>(dlsym(RTLD_NEXT, "dl_iterate_phdr"));
  const bool nested = listing_objects.exchange(true);
  const int result = kReal(callback, data);
  listing_objects = nested;
  return result;
}

extern "C" int clock_gettime(clockid_t clock, timespec* time) noexcept {
  const bool cpu_time = clock == CLOCK_THREAD_CPUTIME_ID || clock == CLOCK_PROCESS_CPUTIME_ID;
  if (cpu_time && record != nullptr && !changing_phase.test_and_set()) {
    EndPhase();
    std::array<void*, 5> frames{};
    backtrace(frames.data(), static_cast<int>(frames.size()));
    StartPhase({frames[1], frames[2], frames[3], frames[4]});
    changing_phase.clear();
  }
  return RealClockGettime(clock, time);
}
