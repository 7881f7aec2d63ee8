// The shared libraries that a suite loads at its start.
#pragma once

#include <string>

#include "algorace/subjects/benchmark/suite.h"

namespace algorace {

// For two executables that have no folders of their own to be held to. Throws Error if both load
// one copy of a library, though `suite` has its own: beside it, or where it was linked to look.
// `side` is what the message calls it.
void RequireOwnLibraries(const Suite& suite, const Suite& other, const std::string& side);

// Whether both are executables, and they and their libraries are byte for byte the same.
bool AreIdentical(const Suite& one, const Suite& other);

}  // namespace algorace
