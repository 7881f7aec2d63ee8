// A library that is preloaded into the bash that runs a timed command, but not into its children.
//
// With pipefail, bash fails a pipeline if any stage fails. That includes a writer which SIGPIPE
// ended because its reader had enough, as in `yes | head`. Bash has no option to leave those out,
// and by the time a trap could look, it has already skipped what follows `&&`. So bash is told that
// such a child succeeded. See subjects/command/shell.h.
#include <sys/wait.h>

#include <csignal>
#include <cstddef>

extern "C" pid_t waitpid(pid_t process, int* status, int options) {
  // A shell script exits with this status if SIGPIPE ended its last command.
  constexpr int kStatusOfAScript = 128 + SIGPIPE;
  const pid_t ended = wait4(process, status, options, nullptr);
  if (ended <= 0 || status == nullptr) return ended;
  if (WIFSIGNALED(*status) ? WTERMSIG(*status) == SIGPIPE
                           : WIFEXITED(*status) && WEXITSTATUS(*status) == kStatusOfAScript)
    *status = 0;
  return ended;
}
