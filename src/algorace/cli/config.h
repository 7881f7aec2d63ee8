// Reads the settings that a project keeps in a TOML file.
//
//   AddConfig(arguments, settings_file);  // Before the flags that the file may set.
#pragma once

#include <filesystem>

#include "algorace/cli/arguments.h"

namespace algorace::cli {

// Adds --config, whose [gate] table has the defaults of all flags that are added after it.
// `file` gets its value.
void AddConfig(Arguments& arguments, std::filesystem::path& file);

}  // namespace algorace::cli
