// The shared libraries that a suite loads at its start.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "algorace/suite/suite.h"

namespace algorace {

// By the name that is asked for. One that is not found has no path, and a script has none at all.
using Libraries = std::map<std::string, std::filesystem::path>;
Libraries LibrariesOf(const Suite& suite);

// An installed copy of a project's library would serve both sides, and hide any slowdown. This
// makes the suite load its own, or throws Error. `side` is what the message calls it.
void UseOwnLibraries(Suite& suite, const Suite& other, const std::string& side);

// Whether both are executables, and they and their libraries are byte for byte the same.
bool AreIdentical(const Suite& one, const Suite& other);

}  // namespace algorace
