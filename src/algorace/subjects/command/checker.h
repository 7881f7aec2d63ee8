// Asks an external program whether an answer is right. That program is a checker as in testlib, or
// an output validator as on Kattis.
//
//   const AnswerChecker referee = {.program = {.command = "./check", .timeout = 10}};
//   const bool right = referee.Consult(input, expected, got).kind == Ruling::kAccepted;
#pragma once

#include "algorace/subjects/command/program.h"

namespace algorace {

struct Ruling {
  // kBlamesExpected is testlib's FAIL, by which a checker faults the expected answer or itself.
  // kBroken is a crash, a timeout, or an exit status outside the protocol.
  enum { kAccepted, kRejected, kBlamesExpected, kBroken } kind;
  Failure said;  // How the checker ended, with its message in `errors`.
};

struct AnswerChecker {
  const char* Title() const { return kattis ? "the validator" : "the checker"; }
  Ruling Consult(const Spool& input, const Spool& expected, const Spool& got) const;

  Program program;
  bool kattis = false;  // Whether it follows the protocol of Kattis, and not that of testlib.
};

}  // namespace algorace
