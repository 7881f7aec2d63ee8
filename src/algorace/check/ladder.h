#pragma once

#include <cstdint>
#include <vector>

namespace algorace {

// The sizes from `least` that checking climbs through on its way to `goals`. With
// `every_small_size` that is all up to 64 or `most`. From there on, each is at most half as large
// again as the last.
std::vector<uint64_t> Ladder(uint64_t least, uint64_t most, const std::vector<uint64_t>& goals,
                             bool every_small_size);

}  // namespace algorace
