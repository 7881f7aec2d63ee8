// Measures shell commands, each with all the processes that it starts, by the wall clock.
//
// Short rounds may share a core and go by CPU time instead, which is far more precise. That
// requires sides with folders of their own, whose CPU time accounts for their wall time.
// Full-length rounds still go by the wall clock, so a wait that was missed at first cannot pass.
// A command that times itself is measured by the numbers that it prints; see printing.h.
//
//   const SharedSubject subject =
//       CommandSubject({{"./tool data", base_folder}, {"./tool data", head_folder}}, {});
#pragma once

#include <filesystem>

#include "algorace/measure/subject.h"
#include "algorace/os/resources.h"

namespace algorace {

struct CommandSide {
  std::string command;
  std::filesystem::path folder{};  // To run in. Without one, ours.
};

struct CommandRules {
  std::string prepare{};     // Runs before each run of a command, untimed.
  double timeout = 60;       // Seconds for one run of a command, or of `prepare`.
  bool same_output = false;  // Whether output unlike the first side's is a failure, or only noted.
  double most_bytes = DefaultMemoryLimit();
  std::string read{};  // How to read the numbers in its output; see ChooseReader.
};

// Where the sides have folders of their own, one whose command is not found is absent. A round
// throws Error if that holds for all of them, if sides that share a folder lack any command, or if
// `prepare` fails.
SharedSubject CommandSubject(std::vector<CommandSide> sides, CommandRules rules);

}  // namespace algorace
