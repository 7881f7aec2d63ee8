#include "algorace/subjects/command/shell.h"

#include "absl/strings/str_format.h"
#include "algorace/base/build.h"
#include "algorace/base/quote.h"
#include "algorace/os/pattern.h"
#include "algorace/os/spool.h"

namespace algorace {
namespace {

// The first statement keeps src/shell_preload.cc from the programs that bash starts. 126 and 127
// stand for a program that cannot be started, and the others for SIGILL, SIGTRAP, SIGABRT, SIGBUS,
// SIGFPE and SIGSEGV.
constexpr const char* kPrelude =
    "LD_PRELOAD=${LD_PRELOAD%:*}; trap 'case $? in 12[67] | 13[2-69]) exit; esac' ERR\n";

}  // namespace

Command InBash(const std::string& script) {
  static const std::shared_ptr<const Spool> kLibrary = Spooled(kShellPreload);
  return {.arguments = {"bash", "-o", "pipefail", "-o", "errtrace", "-c", kPrelude + script},
          .preloads = {kLibrary->path()}};
}

Failure MissingProgram(const std::string& errors) {
  static const Pattern kComplaint(
      "([^\n]*(sh: line|sh:|: line) [0-9]+: ([^:\n]+: (command )?not found|"
      "[^:\n]*/[^:\n]*: No such file or directory))");
  const std::optional<std::string> line = kComplaint.Capture(errors);
  return line ? Failure{.kind = Failure::kUnstartable, .errors = Printable(*line)} : Failure();
}

std::string AdviseOnStatus(const std::string& script, const Failure& failure) {
  if (failure.kind != Failure::kExited) return "";
  return absl::StrFormat(
      "The command line %s exited with status %.0f. If that is meant, allow it for the program or "
      "the stage that gives it, as in { grep x || [ $? = %.0f ]; }",
      Quote(script, 200), failure.amount, failure.amount);
}

}  // namespace algorace
