// Records why a run gave no answer or no measurement, and words that for the user. Code that makes
// a decision looks at the kind of a failure, never at its wording.
//
//   const Failure failure = {.kind = Failure::kExited, .amount = 3};
//   if (failure) Say(Summary(failure));  // "exited with status 3"
#pragma once

#include <string>
#include <vector>

#include "algorace/base/invocation.h"

namespace algorace {

struct Failure {
  enum Kind {
    kNone,
    kExited,         // The process exited with the status in `amount`.
    kCrashed,        // The process was ended by the signal in `amount`.
    kTimedOut,       // A whole process timed out after `amount` seconds.
    kHung,           // One call of a function timed out after `amount` seconds.
    kTooLarge,       // It went over the memory limit, at `amount` bytes.
    kOverflowed,     // It overflowed a stack of `amount` bytes.
    kTooMuchOutput,  // It printed more than the output limit.
    kNoAnswer,       // Its output is empty.
    kAbsent,         // This side does not have the benchmark or command.
    kUnstartable,    // The program could not be started.
    kWrong,          // The answer is wrong. `detail` may name who gave another answer.
    kThrew,          // It threw an exception, which `detail` describes.
    kReported,       // A benchmark reported an error, whose message is in `detail`.
    kNoResult,       // It wrote no usable result. `detail` may say what is wrong with the result.
    kMisprinted,     // It printed a benchmark without a usable number, as `detail` shows.
    kAmbiguous,      // It printed numbers that cannot be matched up, as `detail` shows.
    kSkipped,        // It was skipped, for the reason in `detail`.
  };

  explicit operator bool() const { return kind != kNone; }

  // Whether there was nothing to run, as opposed to something that ran and failed.
  bool Absent() const { return kind == kAbsent || kind == kUnstartable; }

  bool WrongAnswer() const { return kind == kWrong || kind == kNoAnswer; }

  Kind kind = kNone;
  double amount = 0;
  std::string detail{};
  std::string errors{};  // The end of what it wrote to standard error.

  // The rest is filled in if the input that caused the failure is known.
  std::string where{};                // Names the input, such as "size 5, seed 3".
  std::string evidence{};             // Lines that were formatted by evidence.h.
  std::string hint{};                 // A likely cause.
  std::vector<Argument> selectors{};  // The arguments that select only that input, if any do.
};

// Returns one line, such as "crashed (Segmentation fault)", with `errors` after a colon.
std::string Summary(const Failure& failure);

// Returns several lines: a headline, the evidence, and the command that reproduces the failure.
std::string Describe(const Failure& failure, const Invocation& invocation);

}  // namespace algorace
