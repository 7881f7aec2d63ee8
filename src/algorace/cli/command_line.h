// Parses a command line, whose first word is the program, and runs it. Each function returns the
// exit status, or throws Error.
#pragma once

#include "algorace/cli/commands.h"

namespace algorace::cli {

int RunCommand(const Catalog& catalog, const Names& words);

// The commands that a lone race has. Without one, it runs `compare`.
int RunRaceCommand(const Catalog& catalog, const Names& words);

// Google Benchmark's flags, and ours beside them.
int RunSuite(const Catalog& catalog, Names words);

}  // namespace algorace::cli
