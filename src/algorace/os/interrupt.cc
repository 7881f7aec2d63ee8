#include "algorace/os/interrupt.h"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>

#include "algorace/os/files.h"

namespace algorace {
namespace {

std::atomic<int> guards = 0;
std::atomic<int> noted = 0;
std::array<int, 2> wake_pipe = {-1, -1};
std::array<struct sigaction, InterruptGuard::kSignals.size()> previous;

// The signal handler. It wakes any poll() through a pipe (the self-pipe trick).
void Note(int signal) {
  const int saved = errno;
  noted = signal;
  // If the pipe is full, it is readable already, so a failed write does no harm.
  [[maybe_unused]] const ssize_t ignored = write(wake_pipe[1], "!", 1);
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
    if (previous[i].sa_handler != SIG_IGN) sigaction(kSignals[i], &action, nullptr);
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
