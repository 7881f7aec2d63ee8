// The compilers and other tools that a build finds.
#pragma once

#include <filesystem>
#include <string>

#include "algorace/os/process.h"

namespace algorace {

// All that we can see of what shapes a build beside its source: variables, compilers and build
// tools, any program that those variables or the command name, installed libraries and the CPU.
std::string DescribeTools(const std::string& command);

// The user's build command, with the compilers wrapped by scripts that this writes in `folder`.
// They align every function, give it a section of its own, and note each link in folder/links.
// Exporting CXXFLAGS instead would displace a project's defaults, such as its -O3.
Command WithWrappedCompilers(const std::string& command, const std::filesystem::path& folder);

}  // namespace algorace
