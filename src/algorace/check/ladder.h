// Chooses the sizes that checking goes through on its way up to those that are raced. The steps are
// short, so that the time at each size can be predicted from the sizes before it.
//
//   Ladder(1, 1000, {16}, /*every_small_size=*/false)  // {1, 2, 3, 4, 7, 8, 13, 16}
#pragma once

#include <cstdint>
#include <vector>

namespace algorace {

// Returns ascending sizes from `least` to the largest of `goals`, and none above `most`: the goals,
// the powers of two, and an odd size about halfway between each two powers. `every_small_size` adds
// all sizes up to 64, even beyond the goals, and the neighbours of the powers of two up to 1024.
std::vector<uint64_t> Ladder(uint64_t least, uint64_t most, const std::vector<uint64_t>& goals,
                             bool every_small_size);

}  // namespace algorace
