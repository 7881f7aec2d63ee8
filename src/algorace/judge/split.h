// Solves a large file on several cores, with just the output that one would give.
//
// The file is cut into chunks where a case seems to start, and each is solved as a file of its own.
// The first starts between two cases. If it is solved without a fault, it also ends between two,
// which proves the next one's start, and so on. At the first fault, be that a wrong guess or bad
// input, one thread reads on from the last proven place. Only that thread ever refuses anything.
#pragma once

#include <cstddef>
#include <string>

#include "algorace/judge/judge.h"

namespace algorace {

struct SplitRules {
  size_t threads = 1;
  size_t chunk_bytes = size_t{2} << 20;
};

// As Solve, from the descriptor's position on. What is not a large regular file is streamed.
std::string SolveFile(const Problem& problem, size_t variant, int descriptor,
                      const std::string& name, const Sink& output, const SplitRules& rules);

}  // namespace algorace
