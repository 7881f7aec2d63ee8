// Checks a contest program on one of our problems, or on a folder of tests.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "algorace/base/progress.h"
#include "algorace/judge/judge.h"
#include "algorace/program/submission.h"
#include "algorace/program/test_files.h"

namespace algorace {

// One run of a program.
struct Judged {
  Ran ran;
  std::string fault;  // From FaultOf, or nothing.
};

struct Checked {
  size_t passed = 0;      // Cases or test files.
  std::string failure{};  // A headline, then lines from Exhibit.
};

// All of these throw Error if the command cannot be started.

Judged Try(const Program& program, std::string_view input, std::string_view expected,
           int core = -1);

// On cases of these sizes. Stops at the first fault, and shrinks its input.
Checked CheckProgram(const Problem& problem, const Program& program, Range sizes, uint64_t seed,
                     const Progress& progress);

Checked CheckProgram(const Program& program, const std::vector<TestPaths>& tests);

}  // namespace algorace
