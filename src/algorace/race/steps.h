// Holds variants to their declared steps(), by counting instructions under Callgrind.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>

#include "algorace/race/worker.h"

namespace algorace {

// How instructions per declared step changed with size, on the variant's worst workload.
struct StepRates {
  // Less than doubled. This finds a wrong power, not a logarithmic factor.
  bool ok() const { return last < 2 * first; }

  std::string workload;
  uint64_t first_size = 0;
  uint64_t last_size = 0;
  double first = 0;
  double last = 0;
};

// For those of the variants that were cheap enough to count at two sizes. All declare steps, and
// the worker is our own.
std::map<size_t, StepRates> CountSteps(const Worker& worker, std::set<size_t> variants,
                                       uint64_t seed, const Progress& progress);

}  // namespace algorace
