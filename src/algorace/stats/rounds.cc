#include "algorace/stats/rounds.h"

#include <algorithm>

namespace algorace {

std::vector<size_t> BalancedOrder(size_t count, size_t round) {
  std::vector<size_t> order(count);
  for (size_t turn = 0; turn < count; ++turn) {
    order[turn] = (round + (turn % 2 == 1 ? (turn + 1) / 2 : count - turn / 2)) % count;
  }
  if (count % 2 == 1 && round / count % 2 == 1) std::ranges::reverse(order);
  return order;
}

void RunRound(std::vector<Contender>& contenders, size_t round) {
  for (const size_t next : BalancedOrder(contenders.size(), round)) {
    Contender& contender = contenders[next];
    if (!contender.status.ok()) continue;
    const Measured<double> sample = contender.sampler();
    contender.status = sample.status;
    if (sample.ok()) contender.samples.push_back(*sample);
  }
}

}  // namespace algorace
