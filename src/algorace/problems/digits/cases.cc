#include <numeric>

#include "algorace/judge/simpler.h"
#include "algorace/problems/digits/definition.h"

namespace algorace::digits {

std::vector<uint64_t> SmallCases(Limits limits) {
  constexpr size_t kCount = 2200;
  std::vector<uint64_t> rooms(kCount);
  std::iota(rooms.begin(), rooms.end(), kRooms[limits].least);
  return rooms;
}

std::vector<uint64_t> EdgeCases(Limits limits) {
  const Range range = kRooms[limits];
  std::vector<uint64_t> rooms = {12, range.most};
  const auto around = [&](uint64_t n) { rooms.insert(rooms.end(), {n - 1, n, n + 1}); };
  for (uint64_t power = 1; power <= range.most; power *= 10) around(power);
  for (const int bits : {31, 32, 53}) around(uint64_t{1} << bits);
  for (uint64_t power = 10; power <= range.most; power *= 10) {
    for (uint64_t digit = 1; digit <= 9; ++digit) {
      around(digit * power);
      rooms.push_back(digit * (power / 9));  // 11..1, 22..2, and so on.
    }
  }
  std::erase_if(rooms, [&](uint64_t n) { return !range.Contains(n); });
  return rooms;
}

std::vector<uint64_t> Smaller(const uint64_t& rooms, Limits limits) {
  std::vector<uint64_t> smaller;
  // Drop one digit, which keeps the pattern of the others.
  for (uint64_t weight = 1; rooms >= 10 && weight <= rooms; weight *= 10) {
    const uint64_t shorter = rooms / weight / 10 * weight + rooms % weight;
    if (kRooms[limits].Contains(shorter)) smaller.push_back(shorter);
  }
  for (const uint64_t lower : LowerValues(rooms, kRooms[limits].least)) smaller.push_back(lower);
  return smaller;
}

}  // namespace algorace::digits
