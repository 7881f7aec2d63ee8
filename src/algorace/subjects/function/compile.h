// Builds a user's files into an executable that has workers.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "algorace/subjects/function/worker.h"

namespace algorace {

// Gives the workers of each toolchain, which is a compiler and its flags, parted by blanks. `extra`
// is whatever else the compiler is to get. What it says goes to standard error. Throws Error if it
// fails, or if the program has no race.
std::vector<std::vector<Worker>> Compile(const std::vector<std::string>& toolchains,
                                         const std::vector<std::string>& files,
                                         const std::vector<std::string>& extra,
                                         const std::filesystem::path& folder);

}  // namespace algorace
