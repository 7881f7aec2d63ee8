#include "algorace/os/terminal.h"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <utility>

#include "absl/strings/str_format.h"
#include "algorace/base/quote.h"
#include "algorace/os/files.h"
#include "algorace/os/process.h"

namespace algorace {
namespace {

constexpr double kSecondsPerLine = 20;  // The interval between progress lines without a terminal.

bool bar_shown = false;

bool IsTerminal(int descriptor) {
  const char* kind = std::getenv("TERM");
  return isatty(descriptor) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

void ClearBar() {
  if (std::exchange(bar_shown, false)) absl::FPrintF(stderr, "\r%78s\r", "");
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

void ShowProgress(double done, std::string_view activity) {
  done = std::clamp(done, 0.0, 1.0);
  if (!IsTerminal(STDERR_FILENO)) {
    static const double kStart = Now();
    static double last = kStart;
    if (Now() - last < kSecondsPerLine) return;
    last = Now();
    Say(absl::StrFormat("%.0f s, %.0f%%: %s", last - kStart, done * 100, Printable(activity, 100)));
    return;
  }
  absl::FPrintF(stderr, "\r[%-20s] %3.0f%% %-50s", std::string(static_cast<size_t>(done * 20), '#'),
                done * 100, Printable(activity, 40));
  bar_shown = true;
}

}  // namespace algorace
