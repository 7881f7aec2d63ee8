#include "algorace/os/process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstring>
#include <fstream>
#include <list>

#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "algorace/os/files.h"
#include "algorace/os/resources.h"

namespace algorace {
namespace {

constexpr size_t kErrorsKept = 4096;

struct Pipe {
  Descriptor ours;
  Descriptor theirs;
};

Pipe MakePipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) ThrowSystemError("cannot make a pipe");
  fcntl(ends[0], F_SETFL, O_NONBLOCK);
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

// Appends what is ready, up to a pipe's usual capacity. Returns false if nothing was.
bool Collect(int descriptor, std::string& text) {
  std::array<char, size_t{1} << 16> chunk;
  const ssize_t size = read(descriptor, chunk.data(), chunk.size());
  if (size > 0) text.append(chunk.data(), static_cast<size_t>(size));
  return size > 0;
}

std::vector<char*> Pointers(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

// After posix_spawn, a child's peak memory would start from ours. A fork shares far less of it.
pid_t Spawn(Command command, const std::array<int, 3>& streams) {
  if (!command.folder.empty())
    command.environment.push_back("PWD=" + absolute(command.folder).string());
  const std::vector<std::string> given = command.environment;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view name(*entry, std::strcspn(*entry, "=") + 1);
    const auto replaces = [&](const std::string& variable) { return variable.starts_with(name); };
    if (std::ranges::none_of(given, replaces)) command.environment.emplace_back(*entry);
  }
  const std::vector<char*> arguments = Pointers(command.arguments);
  const std::vector<char*> environment = Pointers(command.environment);
  Pipe failure = MakePipe();  // Closes on exec, or else brings errno.
  const pid_t child = fork();
  if (child == 0) {
    setpgid(0, 0);
    if (command.core >= 0) PinToCore(command.core);
    const int report = fcntl(failure.theirs.get(), F_DUPFD_CLOEXEC, Command::kSharedAs + 1);
    const auto give = [](int ours, int as) {
      dup2(ours, as);
      fcntl(as, F_SETFD, 0);  // For one that had that number already.
    };
    for (size_t i = 0; i < streams.size(); ++i) give(streams[i], static_cast<int>(i));
    if (command.shared >= 0) give(command.shared, Command::kSharedAs);
    if (command.folder.empty() || chdir(command.folder.c_str()) == 0) {
      execvpe(arguments[0], arguments.data(), environment.data());
    }
    _exit(write(report, &errno, sizeof errno) < 0 ? 126 : 127);
  }
  int error = errno;
  failure.theirs = Descriptor();
  fcntl(failure.ours.get(), F_SETFL, 0);
  if (child > 0 && read(failure.ours.get(), &error, sizeof error) <= 0) return child;
  if (child > 0) waitpid(child, nullptr, 0);
  errno = error;
  ThrowSystemError("cannot run " + command.arguments[0]);
}

// The minor page faults of a process's first thread alone, as text. No thread runs without some.
std::string FirstThreadFaults(pid_t process) {
  std::string line;
  std::getline(std::ifstream(absl::StrFormat("/proc/%d/task/%d/stat", process, process)), line);
  const std::vector<std::string> after_name = absl::StrSplit(line.substr(line.rfind(')') + 1), ' ');
  return after_name.size() > 8 ? after_name[8] : "";
}

class Child {
 public:
  Child(const Command& command, Outcome& outcome) : command_(command), outcome_(outcome) {
    const Descriptor input = AnonymousFile();
    ToDescriptor(input.get(), "a child's input")(command.input);
    lseek(input.get(), 0, SEEK_SET);
    if (command.output_limit == 0) output_ = {Descriptor(), Open("/dev/null", O_WRONLY)};
    start_ = Now();
    id_ = Spawn(command, {input.get(), command.log >= 0 ? command.log : output_.theirs.get(),
                          command.log >= 0 ? command.log : errors_.theirs.get()});
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  ~Child() {
    kill(-id_, SIGKILL);
    kill(id_, SIGKILL);  // In case it left its group.
    const std::string own_faults = FirstThreadFaults(id_);
    rusage usage{};
    wait4(id_, nullptr, 0, &usage);
    outcome_.usage = {1024 * static_cast<double>(usage.ru_maxrss), usage.ru_nvcsw,
                      usage.ru_minflt > 0 && own_faults == std::to_string(usage.ru_minflt)};
  }

  // Takes in what it has printed, and says whether its outcome is settled.
  bool Over() {
    // It stays a zombie until its group is ended, so that its number cannot be reused.
    siginfo_t ended{};
    waitid(P_PID, static_cast<id_t>(id_), &ended, WEXITED | WNOHANG | WNOWAIT);
    outcome_.seconds = Now() - start_;

    std::string& errors = outcome_.errors;
    while (outcome_.output.size() <= command_.output_limit &&
           Collect(output_.ours.get(), outcome_.output)) {
    }
    Collect(errors_.ours.get(), errors);
    errors.erase(0, errors.size() - std::min(errors.size(), kErrorsKept));

    if (outcome_.output.size() > command_.output_limit) {
      outcome_.end = Outcome::End::kFlooded;
    } else if (ended.si_pid != 0) {
      outcome_.end = ended.si_code == CLD_EXITED ? Outcome::End::kExited : Outcome::End::kSignalled;
      outcome_.code = ended.si_status;
    } else if (SecondsLeft() <= 0 || (command_.overdue && command_.overdue())) {
      outcome_.end = Outcome::End::kTimedOut;
    } else {
      return false;
    }
    return true;
  }

  double SecondsLeft() const { return command_.timeout - outcome_.seconds; }

  void Watch(std::vector<pollfd>& watched) const {
    for (const Pipe* pipe : {&output_, &errors_}) watched.push_back({pipe->ours.get(), POLLIN, 0});
  }

 private:
  const Command& command_;
  Outcome& outcome_;
  Pipe output_ = MakePipe();  // We keep the write ends open, so that poll never spins on them.
  Pipe errors_ = MakePipe();
  double start_ = 0;
  pid_t id_ = 0;
};

}  // namespace

std::string Outcome::Describe() const {
  switch (end) {
    case End::kSignalled:
      return absl::StrFormat("crashed (%s)", strsignal(code));
    case End::kTimedOut:
      return absl::StrFormat("timed out after %.3g s", seconds);
    case End::kFlooded:
      return "flooded its output";
    case End::kExited:
      break;
  }
  return absl::StrFormat("exited with status %d", code);
}

Outcome Run(const Command& command) { return std::move(RunTogether({command})[0]); }

std::vector<Outcome> RunTogether(const std::vector<Command>& commands) {
  const InterruptGuard guard;
  std::vector<Outcome> outcomes(commands.size());
  std::list<Child> running;
  for (size_t i = 0; i < commands.size(); ++i) running.emplace_back(commands[i], outcomes[i]);
  while (true) {
    std::string wake_ups;
    Collect(InterruptGuard::WakeUps(), wake_ups);
    if (InterruptGuard::Interrupted()) throw Stopped("interrupted");
    running.remove_if([](Child& child) { return child.Over(); });
    if (running.empty()) return outcomes;

    std::vector<pollfd> watched = {{InterruptGuard::WakeUps(), POLLIN, 0}};
    double wait = 0.1;
    for (const Child& child : running) {
      child.Watch(watched);
      wait = std::min(wait, child.SecondsLeft());
    }
    poll(watched.data(), watched.size(), static_cast<int>(wait * 1000) + 1);
  }
}

double Now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace algorace
