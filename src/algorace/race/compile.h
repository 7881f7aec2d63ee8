// Builds a user's files into an executable that has workers.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "algorace/race/worker.h"

namespace algorace {

// `toolchain` is a compiler and its flags, parted by blanks. `arguments` are the files and whatever
// else the compiler is to get. What it says goes to standard error. Throws Error if it
// fails, or if the program has no race.
std::vector<Worker> Compile(const std::string& toolchain, const std::vector<std::string>& arguments,
                            const std::filesystem::path& executable);

}  // namespace algorace
