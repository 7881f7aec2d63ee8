// The settings that a project keeps in a TOML file.
#pragma once

#include "algorace/cli/arguments.h"

namespace algorace::cli {

// Adds --config, whose [gate] table has the defaults of all flags that are added after it.
void AddConfig(Arguments& arguments);

}  // namespace algorace::cli
