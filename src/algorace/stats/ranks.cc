#include "algorace/stats/ranks.h"

#include <algorithm>

namespace algorace {

std::vector<Rank> Ranks(size_t count, const std::function<bool(size_t, size_t)>& beats) {
  constexpr size_t kMostCompared = 32;  // Keeps a huge tie from taking quadratic time.
  std::vector<Rank> ranks(count);
  size_t first = 0;  // Of the group that is open.
  for (size_t next = 0; next < count; ++next) {
    for (size_t ahead = first; ahead < std::min(next, first + kMostCompared); ++ahead) {
      if (!beats(ahead, next)) continue;
      first = next;
      break;
    }
    ranks[next].place = first + 1;
    if (first < next) ranks[next].tied = ranks[first].tied = true;
  }
  return ranks;
}

}  // namespace algorace
