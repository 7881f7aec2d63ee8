#include "algorace/base/failure.h"

#include <cstring>

#include "absl/strings/str_format.h"
#include "algorace/base/evidence.h"

namespace algorace {
namespace {

std::string Cause(const Failure& failure) {
  const std::string& detail = failure.detail;
  switch (failure.kind) {
    case Failure::kNone:
    case Failure::kExited:
      return absl::StrFormat("exited with status %.0f", failure.amount);
    case Failure::kCrashed:
      return absl::StrFormat("crashed (%s)", strsignal(static_cast<int>(failure.amount)));
    case Failure::kTimedOut:
      return absl::StrFormat("timed out after %.3g s", failure.amount);
    case Failure::kHung:
      return absl::StrFormat("hung: timed out after %.3g s", failure.amount);
    case Failure::kTooLarge:
      return absl::StrFormat("went over the memory limit, at %.0f MiB", failure.amount / (1 << 20));
    case Failure::kOverflowed:
      return absl::StrFormat("had a stack overflow, with a stack of %.0f MiB",
                             failure.amount / (1 << 20));
    case Failure::kTooMuchOutput:
      return "printed more than the output limit";
    case Failure::kNoAnswer:
      return "gave no answer: its output is empty";
    case Failure::kAbsent:
      return "had no such benchmark";
    case Failure::kUnstartable:
      return "could not be started";
    case Failure::kWrong:
      return detail.empty() ? "wrong answer" : "wrong answer, against " + detail;
    case Failure::kThrew:
      return "threw " + detail;
    case Failure::kReported:
      return "reported " + detail;
    case Failure::kNoResult:
      return detail.empty() ? "wrote no result" : "ended early: " + detail;
    case Failure::kMisprinted:
    case Failure::kAmbiguous:
      return "printed " + detail;
    case Failure::kSkipped:
      break;
  }
  return "skipped it: " + detail;
}

std::string Headline(const Failure& failure) {
  return Cause(failure) + (failure.where.empty() ? "" : " (" + failure.where + ")");
}

}  // namespace

std::string Summary(const Failure& failure) {
  return Headline(failure) + (failure.errors.empty() ? "" : ": " + failure.errors);
}

std::string Describe(const Failure& failure, const Invocation& invocation) {
  std::string text = Headline(failure) + "\n" + failure.evidence;
  if (!failure.errors.empty()) text += Evidence("stderr", failure.errors, 600);
  if (!failure.hint.empty()) text += Evidence("hint", failure.hint, 600);
  if (invocation.start.empty()) return text;
  return text + Evidence("repeat", invocation.With(failure.selectors).Line(), 4000);
}

}  // namespace algorace
