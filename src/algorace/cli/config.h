// Reads the settings that a project keeps in a TOML file.
//
//   AddConfig(arguments, settings_file, settings);  // Before the flags that the file may set.
#pragma once

#include <filesystem>

#include "algorace/cli/arguments.h"
#include "algorace/gate/settings_file.h"

namespace algorace::cli {

// Adds --config, whose [gate] table has the defaults of all flags that are added after it.
// `file` gets its value, and `settings` the content.
void AddConfig(Arguments& arguments, std::filesystem::path& file, Settings& settings);

}  // namespace algorace::cli
