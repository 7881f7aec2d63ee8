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
  const auto rounds = static_cast<size_t>(std::clamp(kRaceSeconds / seconds, least, least + 7));
  return (rounds + period - 1) / period * period;
}

}  // namespace algorace
