// Each position is a wheel that shows every digit for `weight` rooms in turn. Write N as
// high, current, low. The wheel has made `high` whole turns, and in the last one it has passed
// the digits below `current` and shown `current` for low + 1 rooms.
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
    counts[0] -= weight;  // The first turn's zeros would be leading ones.
  }
  return counts;
}

}  // namespace algorace::digits
