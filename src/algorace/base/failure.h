// Why a run gave no answer or no measurement. Decisions go by the kind, never by the wording.
#pragma once

#include <string>
#include <vector>

#include "algorace/base/invocation.h"

namespace algorace {

struct Failure {
  enum Kind {
    kNone,
    kExited,      // These have an amount: the status,
    kCrashed,     // the signal,
    kTimedOut,    // the seconds of a whole process,
    kHung,        // the seconds of one call,
    kTooLarge,    // or the bytes.
    kOverflowed,  // Its stack.
    kFlooded,
    kNoAnswer,
    kAbsent,
    kUnstartable,
    kWrong,     // These may have a detail: who gave another answer,
    kThrew,     // what was thrown,
    kReported,  // a benchmark's own error message,
    kNoResult,  // what is wrong with its result,
    kSkipped,   // or the reason.
  };

  explicit operator bool() const { return kind != kNone; }
  bool Absent() const { return kind == kAbsent || kind == kUnstartable; }

  Kind kind = kNone;
  double amount = 0;
  std::string detail{};
  std::string errors{};  // The last words on standard error.

  // If it is known on which input:
  std::string where{};               // such as "size 5, seed 3",
  std::string evidence{};            // lines from evidence.h,
  std::string hint{};                // a likely cause,
  std::vector<Argument> narrower{};  // and what selects that input, if anything does.
};

// One line, such as "crashed (Segmentation fault)", with the last words after a colon.
std::string Summary(const Failure& failure);

// A headline, the evidence, and the command that repeats it.
std::string Describe(const Failure& failure, const Invocation& invocation);

}  // namespace algorace
