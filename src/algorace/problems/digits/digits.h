// digits: plastic digits for room numbers.
//
// Rooms are numbered 1..N without leading zeros. How many of each digit does that take?
//
//   Table(12);  // {1, 5, 2, 1, 1, 1, 1, 1, 1, 1}
//
// All variants give the same answer, and all require that N is at most kMostRooms.
#pragma once

#include <array>
#include <cstdint>

#include "algorace/algorace.h"

namespace algorace::digits {

inline constexpr uint64_t kMostRooms = 1'000'000'000'000'000'000;

using Counts = std::array<uint64_t, 10>;  // Of the digits 0 to 9.
using Variant = algorace::Variant<uint64_t, Counts>;

Counts Enumeration(const uint64_t& rooms);  // Takes a step per digit counted.
Counts PerPosition(const uint64_t& rooms);
Counts ClosedForm(const uint64_t& rooms);
Counts Table(const uint64_t& rooms);  // The fastest.

}  // namespace algorace::digits
