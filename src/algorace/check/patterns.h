// Derives edge cases and worst cases from a user's generator. A generator takes all its randomness
// from Random, and each number that it takes is a draw. So draws that follow a pattern make such
// cases for any type of input, and each is an input that the generator itself can make.
//
// Every pattern turns each plain workload into a derived one, such as random:rising. The indices of
// derived workloads follow those of the plain ones, though they are not in `problem.workloads`.
//
//   Random random(seed);
//   const Case sorted = MakeInput(problem, FindWorkload(problem, "random:rising"), 100, random);
#pragma once

#include <set>
#include <string>
#include <vector>

#include "algorace/check/problem.h"

namespace algorace {

// The problem's own workload that this one is, or is derived from.
inline size_t PlainOf(const Problem& problem, size_t workload) {
  return workload % problem.workloads.size();
}

// The workload, and then those that are derived from it.
std::vector<size_t> WithPatterns(const Problem& problem, size_t workload);

// The names of all workloads, plain and derived, by index.
std::vector<std::string> WorkloadNames(const Problem& problem);

// The names among which to look for `name`. They include the derived ones only if it has a colon.
std::vector<std::string> WorkloadsLike(const Problem& problem, std::string_view name);

// Returns the workload's index. For an unknown name, throws an Error that lists the valid ones.
size_t FindWorkload(const Problem& problem, std::string_view name);

// The name of the pattern, such as "rising" for random:rising. It is empty for a plain workload.
std::string PatternOf(const Problem& problem, size_t workload);

// What a user can skip: "all", each pattern, and each derived workload.
std::vector<std::string> SkippableNames(const Problem& problem);

// The derived workloads that these names stand for. Unknown names are ignored.
std::set<size_t> SkippedWorkloads(const Problem& problem, const std::vector<std::string>& names);

// Makes the next input of a stream, and advances `random`.
Case MakeInput(const Problem& problem, size_t workload, uint64_t size, Random& random);

struct Drawn {
  Case input;
  std::vector<uint64_t> draws;  // The random numbers that the input was made from.
};

// Makes the same input as MakeInput, and records its draws.
Drawn Trace(const Problem& problem, size_t workload, uint64_t size, Random random);

// Has the workload's generator make an input from these draws, and from random ones after them.
Drawn Replay(const Problem& problem, size_t workload, uint64_t size,
             const std::vector<uint64_t>& draws);

// Whether the generator uses any randomness. If not, all its patterns give the same input.
bool TakesDraws(const Problem& problem, size_t workload);

}  // namespace algorace
