// Checks contest programs against a brute force on generated input, and races those that pass.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "algorace/base/progress.h"
#include "algorace/decide/results.h"

namespace algorace {

struct StressRules {
  bool sized() const { return generator.find("{size}") != std::string::npos; }
  bool seeded() const { return generator.find("{seed}") != std::string::npos; }

  std::string generator;  // All commands are for sh -c.
  std::string reference;
  std::vector<std::string> programs;
  std::optional<std::string> checker;
  std::optional<std::string> validator;
  std::optional<double> tolerance;
  double timeout = 10;
  double most_bytes = 0x1p31;
  uint64_t seed = 1;
  Invocation invocation{};
};

// Gets each failing input when it is found, with the right answer if that is known. Returns lines
// from Evidence to add to the counterexample.
using Keeper = std::function<std::string(std::string_view input, std::string_view expected)>;

// Checks all the way from the first of the sizes to the last, and races at each. There are none if
// the generator takes no size. Throws Error if it, the reference or the checker fails.
RaceResult RunStress(const StressRules& rules, const std::vector<uint64_t>& sizes,
                     const Keeper& keep, const Progress& progress);

}  // namespace algorace
