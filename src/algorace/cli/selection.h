// Spreads the names that a user typed over several problems.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "algorace/core/problem.h"

namespace algorace::cli {

// For each problem, the positions of the wanted names, or all positions if none is wanted.
// Throws Error with the valid names if no problem has one of them.
using Selection = std::vector<std::vector<size_t>>;

Selection SelectVariants(const std::vector<const Problem*>& problems,
                         const std::vector<std::string>& wanted);
Selection SelectWorkloads(const std::vector<const Problem*>& problems,
                          const std::vector<std::string>& wanted);

// Throws Error unless exactly one problem was named, as --program needs.
void RequireOneProblem(const std::vector<std::string>& names);

}  // namespace algorace::cli
