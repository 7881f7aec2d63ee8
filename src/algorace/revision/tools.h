// The compilers and other tools that a build finds.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "algorace/os/process.h"

namespace algorace {

extern const char* const kWrapper;  // The script that each compiler runs through.

// By name. Only the first of a name is ever run.
std::map<std::string, std::filesystem::path> ProgramsOnPath();

// The user's build command, with the compilers wrapped by scripts that this writes in `folder`.
// They align every function, give it a section of its own, and note each link in folder/links.
// Exporting CXXFLAGS instead would displace a project's defaults, such as its -O3.
Command WithWrappedCompilers(const std::string& command, const std::filesystem::path& folder);

}  // namespace algorace
