#include "algorace/os/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstring>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_format.h"
#include "algorace/algorace.h"
#include "algorace/os/files.h"
#include "algorace/os/interrupt.h"

namespace algorace {
namespace {

constexpr size_t kErrorsKept = 4096;

struct Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) ThrowSystemError("cannot make a pipe");
    ours = Descriptor(ends[0]);
    theirs = Descriptor(ends[1]);
    fcntl(ours.get(), F_SETFL, O_NONBLOCK);
  }

  Descriptor ours;
  Descriptor theirs;
};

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

pid_t Spawn(Command command, const std::array<int, 3>& streams) {
  const std::vector<std::string> given = command.environment;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view name(*entry, std::strcspn(*entry, "=") + 1);
    const bool unset = !command.unset_prefix.empty() && name.starts_with(command.unset_prefix);
    const auto replaces = [&](const std::string& variable) { return variable.starts_with(name); };
    if (!unset && std::ranges::none_of(given, replaces)) command.environment.emplace_back(*entry);
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (size_t stream = 0; stream < streams.size(); ++stream) {
    posix_spawn_file_actions_adddup2(&actions, streams[stream], static_cast<int>(stream));
  }
  if (command.shared >= 0) {
    posix_spawn_file_actions_adddup2(&actions, command.shared, Command::kSharedAs);
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, command.arguments[0].c_str(), &actions, &attributes,
                   Pointers(command.arguments).data(), Pointers(command.environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  errno = error;
  if (error != 0) ThrowSystemError("cannot run " + command.arguments[0]);
  return child;
}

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

Outcome Run(const Command& command) {
  const InterruptGuard guard;
  const Descriptor input = AnonymousFile();
  ToDescriptor(input.get(), "a child's input")(command.input);
  lseek(input.get(), 0, SEEK_SET);
  Pipe output;  // We keep the write ends open too, so that poll never spins on a closed pipe.
  const Pipe errors;
  if (command.output_limit == 0) output.theirs = Open("/dev/null", O_WRONLY);

  const double start = Now();
  const pid_t child =
      Spawn(command, {input.get(), command.shown ? STDERR_FILENO : output.theirs.get(),
                      command.shown ? STDERR_FILENO : errors.theirs.get()});
  const absl::Cleanup end_group = [child] {
    kill(-child, SIGKILL);
    kill(child, SIGKILL);  // In case it left its group.
    waitpid(child, nullptr, 0);
  };

  Outcome outcome;
  std::array<pollfd, 3> watched = {
      {{InterruptGuard::WakeUps(), POLLIN, 0},
       {errors.ours.get(), POLLIN, 0},
       {command.output_limit == 0 ? -1 : output.ours.get(), POLLIN, 0}}};
  while (true) {
    std::string wake_ups;
    Collect(InterruptGuard::WakeUps(), wake_ups);
    if (InterruptGuard::Interrupted()) throw Error("interrupted");
    // The child stays a zombie until its group is ended, so that its number cannot be reused.
    siginfo_t ended{};
    waitid(P_PID, static_cast<id_t>(child), &ended, WEXITED | WNOHANG | WNOWAIT);
    outcome.seconds = Now() - start;

    while (outcome.output.size() <= command.output_limit &&
           Collect(output.ours.get(), outcome.output)) {
    }
    Collect(errors.ours.get(), outcome.errors);
    outcome.errors.erase(0, outcome.errors.size() - std::min(outcome.errors.size(), kErrorsKept));

    if (outcome.output.size() > command.output_limit) {
      outcome.end = Outcome::End::kFlooded;
    } else if (ended.si_pid != 0) {
      outcome.end = ended.si_code == CLD_EXITED ? Outcome::End::kExited : Outcome::End::kSignalled;
      outcome.code = ended.si_status;
    } else if (outcome.seconds >= command.timeout || (command.overdue && command.overdue())) {
      outcome.end = Outcome::End::kTimedOut;
    } else {
      const double wait = std::min(command.timeout - outcome.seconds, 0.1);
      poll(watched.data(), watched.size(), static_cast<int>(wait * 1000) + 1);
      continue;
    }
    return outcome;
  }
}

double Now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace algorace
