#include "algorace/check/ladder.h"

#include <set>

namespace algorace {

std::vector<uint64_t> Ladder(uint64_t least, uint64_t most, const std::vector<uint64_t>& goals,
                             bool every_small_size) {
  constexpr uint64_t kMostSmallSize = 64;
  constexpr uint64_t kMostPowerWithNeighbours = 1024;
  std::set<uint64_t> sizes(goals.begin(), goals.end());
  for (uint64_t size = 0; every_small_size && size <= kMostSmallSize; ++size) sizes.insert(size);
  if (sizes.empty()) return {};
  const uint64_t top = *sizes.rbegin();
  for (uint64_t power = 1; power != 0; power *= 2) {
    sizes.insert({power, (power + power / 2) | 1});
    if (every_small_size && power <= kMostPowerWithNeighbours) sizes.insert({power - 1, power + 1});
  }
  sizes.insert(least);
  std::erase_if(sizes, [&](uint64_t size) { return size > top || size < least || size > most; });
  return {sizes.begin(), sizes.end()};
}

}  // namespace algorace
