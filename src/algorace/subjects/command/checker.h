// A program that judges an answer: a checker as in testlib, or an output validator as on Kattis.
#pragma once

#include "algorace/subjects/command/program.h"

namespace algorace {

struct Ruling {
  enum { kAccepted, kRejected, kBlamesExpected, kBroken } kind;
  Failure said;  // Its status, and its message as the errors.
};

struct Referee {
  const char* Title() const { return kattis ? "the validator" : "the checker"; }
  Ruling Consult(const Spool& input, const Spool& expected, const Spool& got) const;

  Program program;
  bool kattis = false;
};

}  // namespace algorace
