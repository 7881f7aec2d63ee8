// Spreads the names and sizes that a user typed over several problems.
#pragma once

#include <vector>

#include "algorace/cli/commands.h"
#include "algorace/race/races.h"

namespace algorace::cli {

// Throws Error with the valid names if none of the problems has a variant or workload that is
// named.
void CheckNames(const std::vector<const Problem*>& problems, const Selection& selection);

// What the selection means for one problem: by default all variants, and the problem's own
// workloads and sizes. Unless `full`, that is only the first workload, and a contest problem leaves
// out size 1, where a call is all that is timed. Nothing, if it has no variant or workload named.
std::optional<RaceRules> Narrow(const Problem& problem, const Selection& selection, bool full);

// Throws Error unless exactly one problem was named, as --program needs.
void RequireOneProblem(const Names& names);

// A worker in this executable, whose failures `verify` repeats.
Worker WorkerFor(const Problem& problem, const Selection& selection);

}  // namespace algorace::cli
