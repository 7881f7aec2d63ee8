#include "algorace/gate/sequential.h"

#include <algorithm>
#include <bit>
#include <set>

#include "algorace/gate/verdict.h"

namespace algorace {
namespace {

constexpr size_t kLooks = 6;
constexpr size_t kFirstLook = kMostPairs >> (kLooks - 1);

}  // namespace

void RunDuels(std::vector<Duel>& duels, const DuelRules& rules) {
  const double error_rate = kGateErrorRate / static_cast<double>(kLooks * rules.benchmarks);
  const auto look = [&](Duel& duel) {
    duel.ratio = PairedRatio(duel.head().samples, duel.base().samples, error_rate);
    return Judge(duel.ratio, rules.limit);
  };

  std::set<std::pair<double, size_t>> undecided;  // By time spent; -1 before the first pair.
  for (size_t i = 0; i < duels.size(); ++i) undecided.emplace(-1, i);
  const double deadline = rules.clock() + rules.budget;
  while (!undecided.empty()) {
    const auto [spent, index] = undecided.extract(undecided.begin()).value();
    Duel& duel = duels[index];
    const double start = rules.clock();
    if (spent >= 0 && start >= deadline) {
      look(duel);  // In place of the look that it did not reach.
      continue;
    }
    const size_t pairs = duel.base().samples.size() + 1;
    SampleEach(duel.sides, pairs - 1);
    if (!duel.ran()) continue;
    const bool looking = pairs >= kFirstLook && std::has_single_bit(pairs);
    if (looking && (look(duel) != Verdict::kInconclusive || pairs == kMostPairs)) continue;
    undecided.emplace(std::max(spent, 0.0) + rules.clock() - start, index);
  }
}

}  // namespace algorace
