// Finds the objects and libraries that a race is linked with, and that may be unoptimised. The
// flags of the race do not reach into them, and CMake builds without optimisation by default.
//
//   NotKnownToBeOptimised({"race.cc", "-Lbuild", "-lsum"})  // {"build/libsum.a"}
#pragma once

#include <string>
#include <vector>

namespace algorace {

// Returns the files that a compiler's arguments name, by path or with -l, and that may be
// unoptimised. A file is known to be optimised if it records its flags, as -g and
// -frecord-gcc-switches make it do, and no record has -O0, -Og or no level. The libraries that -l
// finds among the system's own are trusted.
std::vector<std::string> NotKnownToBeOptimised(const std::vector<std::string>& arguments);

}  // namespace algorace
