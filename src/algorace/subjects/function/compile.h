// Compiles a user's race into an executable for each toolchain, and finds the problems in it.
//
//   const auto workers = Compile({"g++ -O2", "clang++ -O2"}, {"race.cc"}, {"-lm"}, false, folder);
//   const Worker& first_problem_with_clang = workers[1][0];
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "algorace/subjects/function/worker.h"

namespace algorace {

// Returns a worker for each toolchain and problem. A toolchain is a compiler and its flags,
// separated by spaces, and `extra` holds further arguments for every compiler. The compiler's
// messages go to standard error. Throws Error if it fails, or if the program has no race.
// `line_tables` adds the debugging information that a profile needs, which leaves the code as it
// is.
std::vector<std::vector<Worker>> Compile(const std::vector<std::string>& toolchains,
                                         const std::vector<std::string>& files,
                                         const std::vector<std::string>& extra, bool line_tables,
                                         const std::filesystem::path& folder);

}  // namespace algorace
