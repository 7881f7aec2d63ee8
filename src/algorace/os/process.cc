#include "algorace/os/process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <list>
#include <optional>

#include "algorace/base/quote.h"
#include "algorace/os/files.h"
#include "algorace/os/shepherd.h"

namespace algorace {
namespace {

constexpr size_t kErrorsKept = 16384;  // How many bytes are kept from the end of standard error.

struct Pipe {
  Descriptor ours;    // The read end, which does not block.
  Descriptor theirs;  // The write end.
};

Pipe MakePipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) ThrowSystemError("cannot make a pipe");
  fcntl(ends[0], F_SETFL, O_NONBLOCK);
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

// Passes the bytes that are ready to `sink`, up to a pipe's usual capacity, and returns their
// count.
size_t Collect(const Pipe& pipe, const Sink& sink) {
  constexpr size_t kPipeCapacity = size_t{1} << 16;
  std::array<char, kPipeCapacity> chunk;
  const ssize_t size = read(pipe.ours.get(), chunk.data(), chunk.size());
  if (size <= 0) return 0;
  sink({chunk.data(), static_cast<size_t>(size)});
  return static_cast<size_t>(size);
}

// One running command with its shepherd. Destroying it ends the command, if that is still running.
class Child {
 public:
  Child(const Command& command, Outcome& outcome) : command_(command), outcome_(outcome) {
    const Descriptor input = AnonymousFile();
    ToDescriptor(input.get(), "a child's input")(command.input);
    lseek(input.get(), 0, SEEK_SET);
    if (command.output_limit == 0) output_ = {Descriptor(), Open("/dev/null", O_WRONLY)};
    Command started = command;
    if (command.own_tmpdir)
      started.environment.push_back("TMPDIR=" + scratch_.emplace().path().string());
    if (command.tracing != Tracing::kNone)
      trace_.emplace(command.tracing).Launch(started.arguments, started.environment);
    start_ = Now();
    shepherd_ = StartShepherd(std::move(started),
                              {input.get(), command.log >= 0 ? command.log : output_.theirs.get(),
                               command.log >= 0 ? command.log : errors_.theirs.get()},
                              report_.theirs.get());
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  ~Child() {
    if (!account_) Dismiss(shepherd_);
    while (waitpid(shepherd_, nullptr, 0) < 0 && errno == EINTR) {
    }
  }

  // Collects what the command has printed, and returns whether its outcome is final.
  bool Over() {
    ReadAccount();
    const Sink output = command_.output ? command_.output : ToString(outcome_.output);
    for (size_t size = 1; size > 0 && printed_ <= command_.output_limit; printed_ += size) {
      size = Collect(output_, output);
    }
    std::string& errors = outcome_.errors;
    Collect(errors_, ToString(errors));
    errors.erase(0, errors.size() - std::min(errors.size(), kErrorsKept));

    outcome_.seconds = Now() - start_;
    if (printed_ > command_.output_limit) {
      outcome_.failure = {Failure::kTooMuchOutput};
    } else if (account_) {
      outcome_.failure = {account_->failure, account_->amount};
      outcome_.seconds = account_->seconds;
      outcome_.usage = account_->usage;
      if (trace_) outcome_.observed = trace_->Read(command_.folder);
    } else if (Now() >= command_.deadline) {
      throw Stopped("out of time");
    } else if (SecondsLeft() <= 0 || (command_.overdue && command_.overdue())) {
      outcome_.failure = {Failure::kTimedOut, std::min(outcome_.seconds, command_.timeout)};
    } else {
      return false;
    }
    if (outcome_.failure) outcome_.failure.errors = OutputTail(errors);
    return true;
  }

  double SecondsLeft() const { return command_.timeout - outcome_.seconds; }

  // Adds the descriptors that become readable when there is something to collect.
  void Watch(std::vector<pollfd>& watched) const {
    for (const Pipe* pipe : {&output_, &errors_, &report_}) {
      watched.push_back({pipe->ours.get(), POLLIN, 0});
    }
  }

 private:
  // Sets `account_` if the shepherd has reported or has died.
  void ReadAccount() {
    siginfo_t ended{};
    const bool gone =
        waitid(P_PID, static_cast<id_t>(shepherd_), &ended, WEXITED | WNOHANG | WNOWAIT) != 0 ||
        ended.si_pid != 0;
    // If the shepherd died without a report, the command was killed along with it.
    Account account = {.failure = Failure::kCrashed, .amount = SIGKILL};
    if (read(report_.ours.get(), &account, sizeof account) > 0 || gone) account_ = account;
    if (account.error == 0) return;
    throw Unstartable("cannot start " + command_.arguments[0] + ": " +
                      std::strerror(account.error));
  }

  const Command& command_;
  Outcome& outcome_;
  std::optional<TemporaryFolder> scratch_;
  std::optional<FileTrace> trace_;
  Pipe output_ = MakePipe();  // We keep the write ends open, so that poll never spins on them.
  Pipe errors_ = MakePipe();
  Pipe report_ = MakePipe();
  double start_ = 0;
  pid_t shepherd_ = 0;
  size_t printed_ = 0;
  std::optional<Account> account_;
};

}  // namespace

Usage& Usage::operator+=(const Usage& other) {
  cpu_seconds += other.cpu_seconds;
  system_seconds += other.system_seconds;
  queued_seconds += other.queued_seconds;
  waits += other.waits;
  page_faults += other.page_faults;
  return *this;
}

Outcome Run(const Command& command) { return std::move(RunTogether({command})[0]); }

std::vector<Outcome> RunTogether(const std::vector<Command>& commands) {
  const InterruptGuard guard;
  std::vector<Outcome> outcomes(commands.size());
  std::list<Child> running;
  for (size_t i = 0; i < commands.size(); ++i) running.emplace_back(commands[i], outcomes[i]);
  while (true) {
    if (InterruptGuard::Interrupted()) throw Stopped("interrupted");
    running.remove_if([](Child& child) { return child.Over(); });
    if (running.empty()) return outcomes;

    std::vector<pollfd> watched = {{InterruptGuard::WakeUps(), POLLIN, 0}};
    constexpr double kLongestPollSeconds = 0.1;  // No descriptor signals `deadline` or `overdue`.
    double wait = kLongestPollSeconds;
    for (const Child& child : running) {
      child.Watch(watched);
      wait = std::min(wait, child.SecondsLeft());
    }
    poll(watched.data(), watched.size(), static_cast<int>(wait * 1000) + 1);
  }
}

std::string Variable(const char* name, const char* otherwise) {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? value : otherwise;
}

double Now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace algorace
