// Spreads the names and sizes that a user typed over several problems.
#pragma once

#include <vector>

#include "algorace/cli/commands.h"
#include "algorace/race/races.h"

namespace algorace::cli {

// Throws Error with the valid names if none of the problems has a variant or workload that is
// named.
void CheckNames(const std::vector<const Problem*>& problems, const Selection& selection);

// What the selection means for one problem: by default all variants, `workloads`, and the
// problem's own sizes. Nothing, if it has none of the variants or workloads named.
enum class Workloads { kRandom, kAll };
std::optional<RaceRules> Narrow(const Problem& problem, const Selection& selection,
                                Workloads workloads);

// Throws Error unless exactly one problem was named, as --program needs.
void RequireOneProblem(const Names& names);

// A worker in this executable, whose failures `verify` repeats.
Worker WorkerFor(const Problem& problem, const Selection& selection);

}  // namespace algorace::cli
