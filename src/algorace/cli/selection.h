// Applies the variants, workloads and sizes that a user named to each of several problems.
//
//   selection.Declare(arguments, "Check only this variant", "Check only this workload");
//   arguments.Parse();
//   if (const std::optional<RaceRules> rules = Narrow(problem, selection, false)) Run(*rules);
#pragma once

#include <vector>

#include "algorace/cli/commands.h"
#include "algorace/rank/functions.h"

namespace algorace::cli {

// Which variants to run on what, and how.
struct Selection {
  // Gives a worker the limits and the SIMD target.
  void SetUp(Worker& worker) const;

  // Declares the flags for all members but `problems`, whose form differs between commands.
  void Declare(Arguments& arguments, const char* variant_help, const char* workload_help);

  Names problems{};
  Names variants{};
  Names workloads{};
  Names sizes{};
  uint64_t seed = 1;
  double timeout = 10;
  double most_bytes = DefaultMemoryLimit();
  std::optional<std::string> target{};
  Invocation invocation{};
};

// Whether any problem has a text format, without which some flags make no sense.
bool HasJudge(const Catalog& catalog);

// Throws Error with the valid names if none of the problems has `wanted` among its names.
void CheckKnown(const std::vector<const Problem*>& problems,
                const std::function<Names(const Problem&)>& names_of, const std::string& wanted,
                const char* kind);

// Throws Error with the valid names if none of the problems has a variant or workload that is
// named.
void CheckNames(const std::vector<const Problem*>& problems, const Selection& selection);

// What the selection means for one problem: by default all variants, and the problem's own
// workloads and sizes. Unless `full`, that is only the first workload, and a contest problem leaves
// out size 1, where a call is all that is timed. Nothing, if it has no variant or workload named.
std::optional<RaceRules> Narrow(const Problem& problem, const Selection& selection, bool full);

// Throws Error unless exactly one problem was named, as --program needs.
void RequireOneProblem(const Names& names);

// A worker in this executable.
Worker WorkerFor(const Problem& problem, const Selection& selection);

}  // namespace algorace::cli
