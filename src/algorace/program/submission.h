// Runs a contest program, in any language, as a judge would.
#pragma once

#include <cstddef>
#include <limits>
#include <memory>
#include <string>
#include <string_view>

#include "algorace/os/process.h"
#include "algorace/os/spool.h"

namespace algorace {

struct Program {
  std::string command;  // For sh -c.
  double timeout;       // Seconds per run.
  double most_bytes = std::numeric_limits<double>::infinity();
};

struct Ran {
  std::string_view text() const { return output->text(); }

  Outcome outcome;
  std::shared_ptr<const Spool> output;
};

// Throws Unstartable if the shell cannot find or start the command.
Ran RunProgram(const Program& program, std::string_view input, size_t output_limit, int core = -1);

// What went wrong with a run whose answer is not right, such as "wrong answer".
std::string FaultOf(const Ran& ran);

// The answers, and the end of standard error, as lines from Exhibit. `expected` may be unknown.
std::string Evidence(const Ran& ran, std::string_view expected);

}  // namespace algorace
