#include "algorace/os/terminal.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <string>
#include <utility>

#include "absl/strings/str_format.h"
#include "algorace/base/quote.h"
#include "algorace/os/files.h"
#include "algorace/os/process.h"

namespace algorace {
namespace {

constexpr double kSecondsPerLine = 20;  // The interval between progress lines without a terminal.

bool progress_enabled = false;
std::atomic<bool> bar_shown = false;

// How full the bar is, and the part of it that the current stage fills.
std::mutex progress_mutex;
double progress = 0;
double stage_start = 0;
double stage_length = 0;

bool IsTerminal(int descriptor) {
  const char* kind = std::getenv("TERM");
  return isatty(descriptor) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

void ClearBar() {
  if (bar_shown.exchange(false)) absl::FPrintF(stderr, "\r%78s\r", "");
}

}  // namespace

void Print(std::string_view text) { PrintData(EscapeCiCommands(text)); }

void PrintData(std::string_view bytes) {
  ClearBar();
  ToDescriptor(STDOUT_FILENO, "standard output")(bytes);
}

void Say(std::string_view line) {
  ClearBar();
  absl::FPrintF(stderr, "%s\n", EscapeCiCommands(Printable(line)));
}

bool WantsColour() {
  const char* no_colour = std::getenv("NO_COLOR");
  return IsTerminal(STDOUT_FILENO) && (no_colour == nullptr || *no_colour == '\0');
}

void EnableProgress() { progress_enabled = true; }

void Announce(std::string_view line) {
  if (progress_enabled) Say(line);
}

void BeginStage(double share) {
  const std::scoped_lock lock(progress_mutex);
  stage_start = progress;
  stage_length = share * (1 - progress);
}

void ShowProgress(double done, std::string_view activity) {
  if (!progress_enabled) return;
  const std::scoped_lock lock(progress_mutex);
  constexpr double kMostBeforeTheEnd = 0.99;
  progress =
      std::clamp(stage_start + stage_length * std::min(done, 1.0), progress, kMostBeforeTheEnd);
  if (!IsTerminal(STDERR_FILENO)) {
    static const double kStart = Now();
    static double last = kStart;
    if (Now() - last < kSecondsPerLine) return;
    last = Now();
    Say(absl::StrFormat("%.0f s, %.0f%%: %s", last - kStart, progress * 100,
                        Printable(activity, 100)));
    return;
  }
  absl::FPrintF(stderr, "\r[%-20s] %3.0f%% %-50s",
                std::string(static_cast<size_t>(progress * 20), '#'), progress * 100,
                Printable(activity, 40));
  bar_shown = true;
}

}  // namespace algorace
