// Stress-tests contest programs against a brute-force reference on generated input, and races those
// that pass.
//
//   StressRules rules = {.generator = "./gen {size} {seed}", .reference = "./brute"};
//   rules.programs = {"./fast"};
//   const RaceResult race = RunStress(rules, {10, 1000});
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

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
  std::optional<std::string> out{};  // The folder in which failing inputs are saved as tests.
  Invocation invocation{};
};

// Checks sizes all the way from the first of `sizes` to the last, and races at each of `sizes`.
// That is empty if the generator takes no size. Throws Error if the generator, the reference or the
// checker fails.
RaceResult RunStress(const StressRules& rules, const std::vector<uint64_t>& sizes);

}  // namespace algorace
