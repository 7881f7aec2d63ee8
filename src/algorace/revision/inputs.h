// What shapes a build beside its commit.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace algorace {

// The text of a file in the commit, by its path from where the build starts, or nothing.
using ReadCommitted = std::function<std::string(const std::filesystem::path&)>;

// All that we can see of it: the usual variables, compilers and build tools, installed libraries,
// the CPU, and every variable and file that the command names, or a script that it leads to. Where
// a word may or may not be such a file, it counts: that costs a build, and never a verdict.
std::string DescribeInputs(const std::string& command, const ReadCommitted& committed);

}  // namespace algorace
