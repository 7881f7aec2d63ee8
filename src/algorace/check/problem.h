// Validates and queries a Problem, which is a Race with its types erased. Its fields are in
// algorace/detail/problem.h.
//
//   const Problem problem = RaceAccess::Erase(race);
//   Validate(problem);
//   const size_t baseline = FindVariant(problem, problem.baseline);
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "algorace/race.h"

namespace algorace {

using detail::Case;
using detail::Cases;
using detail::Problem;

// The first variant of every problem is its reference: the plainest solution, which is trusted.
inline constexpr size_t kReference = 0;

// About ten seconds' worth of steps. A variant refuses a case that needs more.
inline constexpr double kWorkCap = 5e9;

// Gives the engine the Problem that a Race keeps private.
struct RaceAccess {
  template <class Input>
  static Problem Erase(const Race<Input>& race) {
    return race.draft_.problem;
  }
};

// Throws Error, in plain words, if the race was put together wrongly.
void Validate(const Problem& problem);

// Fills in the compiler flags of variants that lack them, from those recorded in this executable.
// For this, the CMake target algorace::algorace compiles its users with -frecord-gcc-switches.
Problem WithRecordedFlags(Problem problem);

// The names that a declared complexity may use: that of the size, and then those of the quantities.
std::vector<std::string> FormulaNames(const Problem& problem);

// For an unknown name or a size out of range, these throw an Error that says what is valid.
size_t FindVariant(const Problem& problem, std::string_view name);
void CheckSize(const Problem& problem, uint64_t size, std::string_view limits = "the limits");

inline bool Allows(const Problem& problem, uint64_t size) {
  return size >= problem.least_size && size <= problem.most_size;
}

// A size that the problem allows and that is cheap to try.
inline uint64_t SmallSize(const Problem& problem) {
  constexpr uint64_t kPreferredSize = 8;
  return std::clamp<uint64_t>(kPreferredSize, problem.least_size, problem.most_size);
}

// How many items these cases of one size have. Each has at least one.
double Items(const Problem& problem, std::span<const Case> cases, uint64_t size);

}  // namespace algorace
