// The commands of `algorace`. Each declares its arguments, parses them and runs. It returns the
// exit status, or throws Error.
//
//   RunCommand(catalog, {"algorace", "list", "--format", "json"});  // Calls List.
#pragma once

#include "algorace/algorace.h"
#include "algorace/cli/arguments.h"

namespace algorace::cli {

int Bisect(const Catalog& catalog, Arguments& arguments);
int Compare(const Catalog& catalog, Arguments& arguments);
int Gate(const Catalog& catalog, Arguments& arguments);
int Generate(const Catalog& catalog, Arguments& arguments);
int List(const Catalog& catalog, Arguments& arguments);
int RaceFiles(const Catalog& catalog, Arguments& arguments);
int Rank(const Catalog& catalog, Arguments& arguments);
int Report(const Catalog& catalog, Arguments& arguments);
int Solve(const Catalog& catalog, Arguments& arguments);
int Stress(const Catalog& catalog, Arguments& arguments);
int Verify(const Catalog& catalog, Arguments& arguments);

// These take a whole command line, whose first word is the program.

int RunCommand(const Catalog& catalog, const Names& words);

// The commands that a lone race has. Without one, it runs `compare`.
int RunRaceCommand(const Catalog& catalog, Names words);

// Google Benchmark's flags, and ours beside them.
int RunSuite(const Catalog& catalog, Names words);

}  // namespace algorace::cli
