#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace algorace {

struct Rank {
  size_t place = 0;  // From 1.
  bool tied = false;
};

// Ranks `count` things that are in order, best first. `beats(ahead, behind)` says whether the data
// separates two of them. Ties do not chain: nothing shares a place with one that beats it.
std::vector<Rank> Ranks(size_t count, const std::function<bool(size_t, size_t)>& beats);

}  // namespace algorace
