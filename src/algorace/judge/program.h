// Checks a contest submission, in any language, as a judge would.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "algorace/base/progress.h"
#include "algorace/judge/test_files.h"
#include "algorace/os/process.h"
#include "algorace/race/problem.h"

namespace algorace {

struct Program {
  std::string command;  // For sh -c.
  double timeout;       // Seconds per run.
};

// One run of a program.
struct Judged {
  enum class Fault { kNone, kWrong, kEmpty, kCrash, kHang, kFlood };

  // Such as "wrong answer".
  std::string Describe() const;

  Fault fault;
  Outcome outcome;
};

struct Checked {
  size_t passed = 0;      // Cases or test files.
  std::string failure{};  // A headline, then lines from Exhibit.
};

// All of these throw Error if the command cannot be started.

Judged Try(const Program& program, std::string_view input, std::string_view expected);

// Stops at the first fault, and shrinks its input.
Checked CheckProgram(const Problem& problem, const Program& program, uint64_t seed,
                     const Progress& progress);

Checked CheckProgram(const Program& program, const std::vector<TestFile>& tests);

}  // namespace algorace
