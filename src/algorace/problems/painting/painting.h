// painting: five buckets along a street.
//
// Each one-metre segment of a street is marked with a digit. The buckets k = 1, 3, 5, 7, 9 are
// carried down the street one after another. A run begins at an unpainted segment marked k, paints
// what is still unpainted, and ends before the next segment marked (k + 1) mod 10, painted or not.
//
//   const Street street = {7, 2, 9, 3, 7, 6, 7, 4, 8, 1, 5};
//   BitParallel(street);  // {2, 4, 0, 4, 0}
//
// All variants give the same answer, and all require every mark to be 0 to 9.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "algorace/algorace.h"

namespace algorace::painting {

inline constexpr size_t kBuckets = 5;

using Street = std::vector<uint8_t>;
using Kilograms = std::array<uint64_t, kBuckets>;  // Segments painted by 1, 3, 5, 7 and 9.
using Variant = algorace::Variant<Street, Kilograms>;

// The marks at which the run of a bucket, counted from 0, begins and ends.
constexpr uint8_t StartMark(size_t bucket) { return static_cast<uint8_t>(2 * bucket + 1); }
constexpr uint8_t StopMark(size_t bucket) { return static_cast<uint8_t>((2 * bucket + 2) % 10); }

Kilograms Simulation(const Street& street);
Kilograms SinglePass(const Street& street);
Kilograms Automaton(const Street& street);
Kilograms BitParallel(const Street& street);
Kilograms Lookahead(const Street& street);
Kilograms Stripes(const Street& street);  // The fastest, except on very short streets.

}  // namespace algorace::painting
