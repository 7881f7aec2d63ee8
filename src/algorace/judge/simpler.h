// Proposes simpler numbers and lists, from which a problem's Smaller() builds the candidates for
// shrinking a failing input.
//
//   LowerValues(10, /*least=*/2);                     // {2, 6, 8, 9}
//   ShorterLists(std::vector{1, 2}, /*shortest=*/1);  // {{2}, {1}}
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace algorace {

// Returns values from `least` up to just under `value`. The gap to `value` halves each time, so a
// shrinker that keeps the first one that fails does a binary search.
inline std::vector<uint64_t> LowerValues(uint64_t value, uint64_t least) {
  std::vector<uint64_t> values;
  for (uint64_t gap = value > least ? value - least : 0; gap > 0; gap /= 2) {
    values.push_back(value - gap);
  }
  return values;
}

// Returns copies of `list`, no shorter than `shortest`, that each lack one stretch, as in delta
// debugging: halves, then quarters, down to single elements. For a long list, only some evenly
// spaced stretches of each length are tried, and the one at its end.
template <class T>
std::vector<std::vector<T>> ShorterLists(const std::vector<T>& list, size_t shortest) {
  std::vector<std::vector<T>> lists;
  const auto cut = [&](size_t start, size_t length) {
    const auto from = lists.emplace_back(list).begin() + static_cast<std::ptrdiff_t>(start);
    lists.back().erase(from, from + static_cast<std::ptrdiff_t>(length));
  };
  // Every candidate is a copy, so longer lists get fewer cuts of each length.
  constexpr size_t kShortList = 128;
  constexpr size_t kMediumList = 4096;
  constexpr size_t kMediumListCuts = 16;
  const size_t most_cuts = list.size() <= kShortList    ? kShortList
                           : list.size() <= kMediumList ? kMediumListCuts
                                                        : 2;
  for (size_t length = (list.size() + 1) / 2; length > 0; length /= 2) {
    if (list.size() - length < shortest) continue;
    const size_t stride = std::max(length, list.size() / most_cuts);
    for (size_t start = 0; start + length < list.size(); start += stride) cut(start, length);
    cut(list.size() - length, length);
  }
  return lists;
}

}  // namespace algorace
