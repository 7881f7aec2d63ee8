// Counts one position at a time. Each position is a wheel of an odometer, which shows every digit
// for `weight` rooms in turn. Split N into the digit `current` at that position, the number `high`
// on its left and the number `low` on its right. The wheel has made `high` whole turns. In its
// last, unfinished turn it has passed the digits below `current`, and has shown `current` for low +
// 1 rooms.
#include "algorace/problems/digits/digits.h"

namespace algorace::digits {

Counts PerPosition(const uint64_t& rooms) {
  Counts counts{};
  for (uint64_t weight = 1; weight <= rooms; weight *= 10) {
    const uint64_t high = rooms / weight / 10;
    const uint64_t current = rooms / weight % 10;
    const uint64_t low = rooms % weight;
    for (uint64_t digit = 0; digit < 10; ++digit) {
      counts[digit] += high * weight;
      if (digit < current) counts[digit] += weight;
      if (digit == current) counts[digit] += low + 1;
    }
    counts[0] -= weight;  // The first turn's zeros would be leading zeros.
  }
  return counts;
}

}  // namespace algorace::digits
