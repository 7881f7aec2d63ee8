#include "algorace/stats/rounds.h"

#include <algorithm>
#include <cmath>

namespace algorace {

std::vector<size_t> BalancedOrder(size_t count, size_t round) {
  std::vector<size_t> order(count);
  for (size_t turn = 0; turn < count; ++turn) {
    order[turn] = (round + (turn % 2 == 1 ? (turn + 1) / 2 : count - turn / 2)) % count;
  }
  if (count % 2 == 1 && round / count % 2 == 1) std::ranges::reverse(order);
  return order;
}

size_t RoundsFor(double error_rate, size_t period, double seconds) {
  constexpr double kRaceSeconds = 3;
  const double least = std::ceil(std::log2(2 / error_rate));  // Of the sign test.
  const double rounds = std::floor(std::clamp(kRaceSeconds / seconds, least, least + 7));
  const auto each = static_cast<double>(period);
  return period * static_cast<size_t>(std::max(std::ceil(least / each), std::round(rounds / each)));
}

}  // namespace algorace
