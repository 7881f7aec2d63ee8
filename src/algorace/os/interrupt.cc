#include "algorace/os/interrupt.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>

#include "algorace/os/files.h"

namespace algorace {
namespace {

constexpr std::array kSignals = {SIGINT, SIGTERM, SIGHUP, SIGCHLD};

int guards = 0;
volatile std::sig_atomic_t noted = 0;
std::array<int, 2> wake_pipe = {-1, -1};
std::array<struct sigaction, kSignals.size()> previous;

void Note(int signal) {
  const int saved = errno;
  if (signal != SIGCHLD) noted = signal;
  [[maybe_unused]] const ssize_t ignored = write(wake_pipe[1], "!", 1);  // Full means awake.
  errno = saved;
}

}  // namespace

InterruptGuard::InterruptGuard() {
  if (wake_pipe[0] < 0 && pipe2(wake_pipe.data(), O_CLOEXEC | O_NONBLOCK) != 0) {
    ThrowSystemError("cannot make a pipe");
  }
  if (guards++ > 0) return;
  struct sigaction action {};
  action.sa_handler = Note;
  action.sa_flags = SA_RESTART;
  for (size_t i = 0; i < kSignals.size(); ++i) {
    sigaction(kSignals[i], nullptr, &previous[i]);
    const bool under_nohup = kSignals[i] == SIGHUP && previous[i].sa_handler == SIG_IGN;
    if (!under_nohup) sigaction(kSignals[i], &action, nullptr);
  }
}

InterruptGuard::~InterruptGuard() {
  if (--guards > 0) return;
  for (size_t i = 0; i < kSignals.size(); ++i) sigaction(kSignals[i], &previous[i], nullptr);
  if (noted != 0) raise(noted);
}

bool InterruptGuard::Interrupted() { return noted != 0; }

int InterruptGuard::WakeUps() { return wake_pipe[0]; }

}  // namespace algorace
