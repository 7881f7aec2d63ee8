// Checks a contest submission, in any language, as a judge would.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "algorace/check/checked.h"
#include "algorace/core/problem.h"
#include "algorace/judge/test_files.h"
#include "algorace/os/process.h"

namespace algorace {

struct Program {
  std::string command;  // For sh -c.
  double timeout;       // Seconds per run.
};

struct Attempt {
  enum class Fault { kNone, kWrong, kEmpty, kCrash, kHang, kFlood };

  // Such as "wrong answer".
  std::string Describe() const;

  Fault fault;
  Outcome outcome;
};

// All of these throw Error if the command cannot be started.

Attempt Try(const Program& program, std::string_view input, std::string_view expected);

// Stops at the first fault, and shrinks its input.
Checked CheckProgram(const Problem& problem, const Program& program, uint64_t seed);

Checked CheckProgram(const Program& program, const std::vector<TestFile>& tests);

// The baseline's output for these cases.
std::string RightAnswers(const Problem& problem, std::span<const Case> cases);

}  // namespace algorace
