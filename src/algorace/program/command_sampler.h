// Measures shell commands, each with all the processes that it starts, by the wall clock.
//
// Short rounds may share a core and go by CPU time instead, which is far more precise. That takes
// sides with folders of their own, whose CPU time accounts for their wall time. Plain rounds still
// go by the wall clock, so a wait that was missed at first cannot pass.
#pragma once

#include <filesystem>
#include <memory>

#include "algorace/measure/rounds.h"
#include "algorace/os/resources.h"

namespace algorace {

// Where a command runs.
struct Workplace {
  std::filesystem::path folder{};                     // Without one, ours.
  std::vector<std::filesystem::path> library_path{};  // Searched before LD_LIBRARY_PATH.

  // If we built it: a copy in which what the command may run has its functions in the order of this
  // number. That throws Error if it cannot be done.
  std::function<std::shared_ptr<const Workplace>(const std::string& command, size_t layout)>
      relink{};
};

struct CommandSide {
  std::string command;
  Workplace place{};
};

struct CommandRules {
  std::string prepare{};     // Runs before each run of a command, untimed.
  double timeout = 60;       // Seconds for either.
  bool same_output = false;  // Whether output unlike the first side's is a failure, or only noted.
  double most_bytes = UsualMemoryLimit();
};

// A side whose command is not found is absent. The sampler throws Error if that holds for all, or
// if `prepare` fails.
Sampler CommandSampler(std::vector<CommandSide> sides, CommandRules rules);

}  // namespace algorace
