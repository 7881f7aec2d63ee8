// Another thread may have held a lock at the fork, so the shepherd itself allocates nothing.
#include "algorace/os/shepherd.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "algorace/os/files.h"
#include "algorace/os/resources.h"

namespace algorace {
namespace {

constexpr int kDismiss = SIGUSR1;

// The shepherd reads the resident memory of all the command's processes from time to time. With
// Command::sums_memory, it does so at a fixed interval.
constexpr double kSecondsBetweenReadings = 5e-4;

// Otherwise the interval is the time in which the command could reach its limit if it filled memory
// at the highest plausible rate, within these bounds.
constexpr double kMostBytesPerSecond = 2e10;
constexpr double kLeastSecondsToReading = 0.01;
constexpr double kMostSecondsToReading = 3600;

// How often the shepherd wakes with Command::interleaved.
constexpr double kInterleavingSeconds = 7e-4;

constexpr size_t kProcBufferBytes = 4096;

// Calls `use` with each number in /proc/PROCESS/task/THREAD/FILE. Other words count as 0.
void ForEachNumber(pid_t process, pid_t thread, const char* file, auto use) {
  std::array<char, kProcBufferBytes> text;
  absl::SNPrintF(text.data(), text.size(), "/proc/%d/task/%d/%s", process, thread, file);
  const ssize_t size =
      read(Descriptor(open(text.data(), O_RDONLY)).get(), text.data(), text.size());
  absl::string_view words(text.data(), static_cast<size_t>(std::max<ssize_t>(size, 0)));
  words.remove_prefix(words.rfind(')') + 1);  // Skips the name in "stat", which can be anything.
  words = words.substr(0, words.rfind(' ') + 1);  // Drops the last word, which may be cut off.
  for (const absl::string_view word : absl::StrSplit(words, ' ', absl::SkipEmpty())) {
    long number = 0;
    use(absl::SimpleAtoi(word, &number) ? number : 0);
  }
}

// The number at `index` in a file about the main thread, or 0 if there is none.
long NumberAt(pid_t process, const char* file, int index) {
  long found = 0;
  ForEachNumber(process, process, file,
                [&](long number) { found = index-- == 0 ? number : found; });
  return found;
}

// The resident memory of processes that run together. They may map the same files, such as the C
// library, so file-backed pages are counted only for the process that has the most of them.
struct Resident {
  double bytes() const { return static_cast<double>(own_pages + mapped_pages) * getpagesize(); }

  long own_pages = 0;
  long mapped_pages = 0;
};

// Adds the memory of all descendants of `process`, whichever thread started them.
void AddBelow(pid_t process, Resident& resident) {
  alignas(dirent64) std::array<char, kProcBufferBytes> entries;
  absl::SNPrintF(entries.data(), entries.size(), "/proc/%d/task", process);
  const Descriptor threads(open(entries.data(), O_RDONLY));
  for (ssize_t size = 0; (size = getdents64(threads.get(), entries.data(), entries.size())) > 0;) {
    for (const char* at = entries.data(); at < entries.data() + size;) {
      const auto* thread = reinterpret_cast<const dirent64*>(at);
      at += thread->d_reclen;
      if (thread->d_name[0] == '.') continue;
      ForEachNumber(process, std::atoi(thread->d_name), "children", [&](long number) {
        const auto child = static_cast<pid_t>(number);
        // The file starts with three counts of pages: all, resident, and resident file-backed.
        constexpr size_t kResidentField = 1;
        constexpr size_t kMappedField = 2;
        std::array<long, kMappedField + 1> pages{};
        ForEachNumber(child, child, "statm", [&, place = size_t{0}](long count) mutable {
          if (place < pages.size()) pages[place++] = count;
        });
        resident.own_pages += pages[kResidentField] - pages[kMappedField];
        resident.mapped_pages = std::max(resident.mapped_pages, pages[kMappedField]);
        AddBelow(child, resident);
      });
    }
  }
}

// Kills and reaps the shepherd's children. The children of each one then become the shepherd's, so
// this repeats until no more can be killed. It leaves the child `spared` alone.
void EndOrphans(pid_t spared = 0) {
  for (bool any = true; std::exchange(any, false) && waitpid(-1, nullptr, WNOHANG) >= 0;) {
    ForEachNumber(getpid(), getpid(), "children", [&](long number) {
      const auto orphan = static_cast<pid_t>(number);
      any |=
          orphan != spared && kill(orphan, SIGKILL) == 0 && waitpid(orphan, nullptr, 0) == orphan;
    });
  }
}

// strace logs a process's death only after the process is gone, so killing it at once could lose a
// crash. It became the shepherd's child before any other orphan, and ends after all that it traces.
void LetTracerFinish() {
  constexpr double kMostSeconds = 5;
  constexpr int kPollMicroseconds = 200;
  const auto tracer = static_cast<pid_t>(NumberAt(getpid(), "children", 0));
  if (tracer == 0) return;
  const double deadline = Now() + kMostSeconds;
  while (waitpid(tracer, nullptr, WNOHANG) == 0 && Now() < deadline) {
    EndOrphans(tracer);
    usleep(kPollMicroseconds);
  }
}

// Waits until the child ends, exceeds its memory limit, or the shepherd is dismissed. Returns the
// most bytes that the child was seen to hold. All signals are blocked in the shepherd, and it
// forwards interrupts to `parent`, which is algorace.
double Watch(pid_t child, pid_t parent, const Command& command) {
  sigset_t all;
  sigfillset(&all);
  // A reading disturbs the child, so it waits until the limit could have been reached.
  const auto next_reading = [&](double bytes) {
    if (command.sums_memory) return Now() + kSecondsBetweenReadings;
    return Now() + std::clamp((command.most_bytes - bytes) / kMostBytesPerSecond,
                              kLeastSecondsToReading, kMostSecondsToReading);
  };
  double peak = 0;
  for (double due = next_reading(0);;) {
    // Each time that the shepherd wakes on the child's core, the scheduler chooses again, and gives
    // the core to the process that has had the least time. That interleaves commands on one core.
    const double wait = command.interleaved ? kInterleavingSeconds : std::max(due - Now(), 0.0);
    const timespec tick = {static_cast<time_t>(wait), static_cast<long>(std::fmod(wait, 1) * 1e9)};
    const int signal = sigtimedwait(&all, nullptr, &tick);
    siginfo_t ended{};
    waitid(P_PID, static_cast<id_t>(child), &ended, WEXITED | WNOHANG | WNOWAIT);
    if (std::ranges::count(InterruptGuard::kSignals, signal) > 0) kill(parent, signal);
    if (ended.si_pid != 0 || signal == kDismiss) return peak;
    if (Now() < due) continue;
    Resident resident;
    AddBelow(getpid(), resident);
    peak = std::max(peak, resident.bytes());
    if (peak > command.most_bytes) return peak;
    due = next_reading(resident.bytes());
  }
}

// Supervises the child to its end, kills what it left, and returns what it used. The child stays a
// zombie until its process group is killed, so that its ID cannot be reused before that.
Account Tend(pid_t child, pid_t parent, const Command& command, double start) {
  const double summed_bytes = Watch(child, parent, command);
  Account account = {.seconds = Now() - start};
  kill(-child, SIGKILL);
  kill(child, SIGKILL);
  constexpr int kMinorFaultsField = 7;   // In "stat", counted from the field after the name.
  constexpr int kRunQueueWaitField = 1;  // In "schedstat".
  // Every thread causes some page faults. So if the main thread caused all of them, it ran alone.
  const long own_faults = NumberAt(child, "stat", kMinorFaultsField);
  const long queued_nanoseconds = NumberAt(child, "schedstat", kRunQueueWaitField);
  int status = 0;
  rusage usage{};
  wait4(child, &status, 0, &usage);
  if (command.tracing != Tracing::kNone) LetTracerFinish();
  EndOrphans();
  const auto seconds = [](timeval time) {
    return static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec);
  };
  account.usage = {seconds(usage.ru_utime) + seconds(usage.ru_stime),
                   std::max(summed_bytes, 1024 * static_cast<double>(usage.ru_maxrss)),
                   1e-9 * static_cast<double>(queued_nanoseconds),
                   usage.ru_nvcsw,
                   usage.ru_minflt > 0 && own_faults == usage.ru_minflt,
                   seconds(usage.ru_stime),
                   usage.ru_minflt};
  if (status != 0) account.failure = WIFEXITED(status) ? Failure::kExited : Failure::kCrashed;
  account.amount = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
  if (account.usage.peak_bytes > command.most_bytes) {
    account.failure = Failure::kTooLarge;
    account.amount = account.usage.peak_bytes;
  }
  return account;
}

[[noreturn]] void Report(int descriptor, const Account& account) {
  _exit(write(descriptor, &account, sizeof account) < 0 ? 1 : 0);
}

// Gives the shepherd the core, limits, descriptors and working directory that the command is to
// inherit. Returns false if the directory cannot be entered.
bool Prepare(const Command& command, const std::array<int, 3>& streams) {
  constexpr double kMostStackBytes = 0x1p42;  // Keeps the conversion to an integer in range.
  if (command.core >= 0) PinToCore(command.core);
  if (command.fixed_addresses) personality(ADDR_NO_RANDOMIZE);
  if (rlimit stack{}; command.stack_bytes > 0 && getrlimit(RLIMIT_STACK, &stack) == 0) {
    stack.rlim_cur = std::min(stack.rlim_max,
                              static_cast<rlim_t>(std::min(command.stack_bytes, kMostStackBytes)));
    setrlimit(RLIMIT_STACK, &stack);
  }
  const auto give = [](int ours, int as) {
    dup2(ours, as);
    fcntl(as, F_SETFD, 0);  // If both numbers are equal, dup2 does not clear close-on-exec.
  };
  for (size_t i = 0; i < streams.size(); ++i) give(streams[i], static_cast<int>(i));
  if (command.shared >= 0) give(command.shared, Command::kSharedAs);
  return command.folder.empty() || chdir(command.folder.c_str()) == 0;
}

// A vfork saves copying our page tables a second time.
// NOLINTBEGIN(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
[[gnu::noinline]] pid_t Launch(char* const* arguments, char* const* environment,
                               const sigset_t& blocked, int report) {
  const pid_t child = vfork();
  if (child != 0) return child;
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  sigprocmask(SIG_SETMASK, &blocked, nullptr);
  execvpe(arguments[0], arguments, environment);
  Report(report, {.error = errno});
}
// NOLINTEND(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)

// The null-terminated array that exec takes.
std::vector<char*> Pointers(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

// Our environment, with the command's variables in place of those of the same names.
std::vector<std::string> WholeEnvironment(const Command& command) {
  std::vector<std::string> given = command.environment;
  if (!command.folder.empty()) given.push_back("PWD=" + absolute(command.folder).string());
  if (!command.preloads.empty())
    given.push_back("LD_PRELOAD=" + Variable("LD_PRELOAD") + ":" +
                    absl::StrJoin(command.preloads, ":"));
  std::vector<std::string> all = given;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view name(*entry, std::strcspn(*entry, "=") + 1);
    const auto replaces = [&](const std::string& variable) { return variable.starts_with(name); };
    if (std::ranges::none_of(given, replaces)) all.emplace_back(*entry);
  }
  return all;
}

}  // namespace

pid_t StartShepherd(Command command, const std::array<int, 3>& streams, int report) {
  command.environment = WholeEnvironment(command);
  const std::vector<char*> arguments = Pointers(command.arguments);
  const std::vector<char*> environment = Pointers(command.environment);
  const pid_t parent = getpid();
  sigset_t all;
  sigset_t blocked;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &blocked);
  if (const pid_t shepherd = fork(); shepherd != 0) {
    pthread_sigmask(SIG_SETMASK, &blocked, nullptr);
    if (shepherd < 0) ThrowSystemError("cannot start " + command.arguments[0]);
    return shepherd;
  }
  command.detached ? setsid() : setpgid(0, 0);
  prctl(PR_SET_NAME, "shepherd");
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  prctl(PR_SET_PDEATHSIG, kDismiss);
  if (getppid() != parent) _exit(1);
  std::signal(SIGCHLD, SIG_DFL);
  // Move the descriptor above those that Prepare overwrites.
  report = fcntl(report, F_DUPFD_CLOEXEC, Command::kSharedAs + 1);
  if (!Prepare(command, streams)) Report(report, {.error = errno});
  const double start = Now();
  const pid_t child = Launch(arguments.data(), environment.data(), blocked, report);
  Report(report, child < 0 ? Account{.error = errno} : Tend(child, parent, command, start));
}

void Dismiss(pid_t shepherd) { kill(shepherd, kDismiss); }

}  // namespace algorace
