// What the engine asks of a problem. algorace/detail/problem.h has its fields.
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

// The first variant of every problem is its reference: the statement, written plainly.
inline constexpr size_t kReference = 0;

// About ten seconds' worth of steps. A variant refuses a case that needs more.
inline constexpr double kWorkCap = 5e9;

struct RaceAccess {
  template <class Input>
  static Problem Erase(const Race<Input>& race) {
    return race.draft_.problem;
  }
};

// Throws Error, in plain words, if the race was put together wrongly.
void Validate(const Problem& problem);

// Gives the variants that do not know their compiler flags those that this executable has on
// record. algorace::algorace has its users compiled with -frecord-gcc-switches for that.
Problem WithRecordedFlags(Problem problem);

// These throw Error with the valid names, or the valid range.
size_t FindVariant(const Problem& problem, std::string_view name);
void CheckSize(const Problem& problem, uint64_t size, std::string_view limits = "the limits");

inline bool Allows(const Problem& problem, uint64_t size) {
  return size >= problem.least_size && size <= problem.most_size;
}

inline uint64_t SmallSize(const Problem& problem) {
  return std::clamp<uint64_t>(8, problem.least_size, problem.most_size);
}

// How many items these cases of one size have. Each has at least one.
double Items(const Problem& problem, std::span<const Case> cases, uint64_t size);

}  // namespace algorace
