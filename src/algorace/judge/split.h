// Solves a large file on several threads, with exactly the output that one thread would give.
//
//   SolveFile(problem, Fastest(problem), STDIN_FILENO, "<stdin>", output, {.threads = 4});
//
// The method is speculative parsing. The file is cut into chunks where a case seems to start, and
// each is solved as a file of its own. The first chunk starts between two cases. If it is solved
// without an error, it also ends between two, which proves that the next chunk starts at a case,
// and so on. At the first error, from a wrong guess or from bad input, one thread reads on from the
// last proven offset. Only that thread ever reports bad input.
#pragma once

#include <cstddef>
#include <string>

#include "algorace/judge/judge.h"

namespace algorace {

struct SplitRules {
  size_t threads = 1;
  size_t chunk_bytes = size_t{2} << 20;
};

// Like Solve, from the descriptor's current position. Anything but a large regular file is streamed
// on one thread.
std::string SolveFile(const Problem& problem, size_t variant, int descriptor,
                      const std::string& name, const Sink& output, const SplitRules& rules);

}  // namespace algorace
