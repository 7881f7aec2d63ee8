// Adds up the three terms of per_position.cc without a loop over the digits at each position. The
// whole turns are the same for all digits, so they are summed once. The other two terms are stored
// under the position's own digit. One suffix sum then gives each position's weight to all the
// digits below that one.
#include "algorace/problems/digits/digits.h"

namespace algorace::digits {

Counts ClosedForm(const uint64_t& rooms) {
  Counts counts{};
  Counts weights{};
  uint64_t common = 0;
  uint64_t low = 0;
  uint64_t weight = 1;
  for (uint64_t high = rooms; high > 0; weight *= 10) {
    const uint64_t current = high % 10;
    high /= 10;
    common += high * weight;
    weights[current] += weight;
    counts[current] += low + 1;
    low += current * weight;
  }
  for (size_t digit = 10; digit-- > 0;) {
    counts[digit] += common;
    common += weights[digit];
  }
  counts[0] -= (weight - 1) / 9;  // The leading zeros: 1 + 10 + 100 + ...
  return counts;
}

}  // namespace algorace::digits
