// Holds variants to their declared steps(), by counting instructions under Callgrind.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "algorace/core/problem.h"

namespace algorace {

// How instructions per declared step changed with size, on the variant's worst workload.
struct Growth {
  // Less than doubled. This finds a wrong power, not a logarithmic factor.
  bool ok() const { return last < 2 * first; }

  std::string workload;  // Empty if the variant was never cheap enough to count at two sizes.
  uint64_t first_size = 0;
  uint64_t last_size = 0;
  double first = 0;
  double last = 0;
};

// One result per variant. Throws Error without Valgrind.
std::vector<Growth> MeasureGrowth(const Problem& problem, const std::vector<size_t>& variants,
                                  uint64_t seed);

}  // namespace algorace
