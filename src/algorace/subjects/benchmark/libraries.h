// Compares the shared libraries that two suites load at start-up, as ldd lists them.
//
//   RequireOwnLibraries(head, base, "HEAD");
#pragma once

#include <string>

#include "algorace/subjects/benchmark/suite.h"

namespace algorace {

// Throws Error if both executables load the same copy of a library although `suite` has its own,
// either beside it or where it was linked to look. `side` is what the message calls `suite`. This
// is for lone executables, which have no folder by which gate/outside.h could check them.
void RequireOwnLibraries(const Suite& suite, const Suite& other, const std::string& side);

}  // namespace algorace
