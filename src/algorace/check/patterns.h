// A generator takes all its randomness from Random. So draws that follow a pattern make edge cases
// and worst cases of any type, and each is an input that the generator itself can make.
//
// Every pattern turns each workload into a derived one, such as random:rising. Their positions
// follow those of the problem's own workloads, though they are not in its list.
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

// Of all workloads, by position.
std::vector<std::string> WorkloadNames(const Problem& problem);

// Those among which to look for a name: the derived ones too, if it has a colon.
std::vector<std::string> WorkloadsLike(const Problem& problem, std::string_view name);

// Throws Error with the valid names.
size_t FindWorkload(const Problem& problem, std::string_view name);

// Such as "rising" for random:rising. It is empty for the problem's own workloads.
std::string PatternOf(const Problem& problem, size_t workload);

// What a user can skip: "all", each pattern, and each derived workload.
std::vector<std::string> SkippableNames(const Problem& problem);

// The derived workloads that these names stand for. Others are passed over.
std::set<size_t> SkippedWorkloads(const Problem& problem, const std::vector<std::string>& names);

// The next input of a stream.
Case MakeInput(const Problem& problem, size_t workload, uint64_t size, Random& random);

struct Drawn {
  Case input;
  std::vector<uint64_t> draws;  // That it was made from.
};

// What MakeInput would give.
Drawn Trace(const Problem& problem, size_t workload, uint64_t size, Random random);

// Has the workload's generator make an input from these draws, and from random ones after them.
Drawn Replay(const Problem& problem, size_t workload, uint64_t size,
             const std::vector<uint64_t>& draws);

// Whether it draws at all. If not, its patterns are all the same.
bool TakesDraws(const Problem& problem, size_t workload);

}  // namespace algorace
