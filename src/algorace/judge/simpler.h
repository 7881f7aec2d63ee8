// Building blocks for a problem's Smaller().
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace algorace {

// Values from `least` up to just under `value`, with the gap halving: a binary search in waiting.
inline std::vector<uint64_t> LowerValues(uint64_t value, uint64_t least) {
  std::vector<uint64_t> values;
  for (uint64_t gap = value > least ? value - least : 0; gap > 0; gap /= 2) {
    values.push_back(value - gap);
  }
  return values;
}

// Copies of `list`, no shorter than `shortest`, that each lack one stretch: halves, then quarters,
// down to single elements. A long list gives only some of the short stretches, and its end.
template <class T>
std::vector<std::vector<T>> ShorterLists(const std::vector<T>& list, size_t shortest) {
  std::vector<std::vector<T>> lists;
  const auto cut = [&](size_t start, size_t length) {
    const auto from = lists.emplace_back(list).begin() + static_cast<std::ptrdiff_t>(start);
    lists.back().erase(from, from + static_cast<std::ptrdiff_t>(length));
  };
  const size_t most_cuts = list.size() <= 128 ? 128 : list.size() <= 4096 ? 16 : 2;
  for (size_t length = (list.size() + 1) / 2; length > 0; length /= 2) {
    if (list.size() - length < shortest) continue;
    const size_t stride = std::max(length, list.size() / most_cuts);
    for (size_t start = 0; start + length < list.size(); start += stride) cut(start, length);
    cut(list.size() - length, length);
  }
  return lists;
}

}  // namespace algorace
