#include "algorace/measure/rounds.h"

#include <algorithm>
#include <utility>

#include "algorace/os/resources.h"

namespace algorace {
namespace {

// Returns whether the round counts.
bool TakeRound(Comparison& comparison, const Effort& effort, double deadline) {
  SampleTable& table = *comparison.table;
  std::vector<size_t> left;
  for (size_t side = 0; side < table.size(); ++side) {
    if (!table[side].failure) left.push_back(side);
  }
  Round round = {effort, BalancedOrder(left.size(), comparison.rounds), CurrentCore(), deadline};
  for (size_t& side : round.order) side = left[side];
  round.sharing = std::max(effort.sharing, Needs(table));
  if (round.sharing == Sharing::kAnyCore || round.counted) round.core = -1;

  const double start = Now();
  std::map<size_t, Sample> samples = comparison.sampler(round);
  bool counts = true;
  for (const auto& [side, sample] : samples) {
    Side& kept = table[side];
    kept.needs = std::max(kept.needs, sample.needs);
    if (sample.failure) kept.failure = sample.failure;
    if (!sample.blind.empty()) kept.blind = sample.blind;
    if (!sample.note.empty()) kept.note = sample.note;
    counts &= !sample.failure && sample.needs <= round.sharing;
  }
  if (!counts) return false;
  for (auto& [side, sample] : samples) {
    sample.amounts[Metric::kRoundSeconds] = Now() - start;
    for (const auto& [metric, amount] : sample.amounts)
      table[side].At(metric, round.stage).push_back(amount);
  }
  ++comparison.rounds;
  return true;
}

}  // namespace

std::vector<size_t> BalancedOrder(size_t count, size_t round) {
  std::vector<size_t> order(count);
  for (size_t place = 0; place < count; ++place)
    order[place] = (round + (place % 2 == 1 ? (place + 1) / 2 : count - place / 2)) % count;
  if (count % 2 == 1 && round / count % 2 == 1) std::ranges::reverse(order);
  return order;
}

std::vector<Outcome> Round::Run(std::vector<Command> commands) const {
  const bool at_once = sharing == Sharing::kAtOnce;
  std::vector<Outcome> outcomes;
  for (Command& command : commands) {
    command.core = core;
    command.deadline = deadline;
    if (at_once) command.timeout *= static_cast<double>(commands.size());
    if (!at_once) outcomes.push_back(algorace::Run(command));
  }
  return at_once ? RunTogether(commands) : outcomes;
}

void RunRounds(std::vector<Comparison>& comparisons, const Progress& progress, size_t last,
               double deadline) {
  std::map<std::pair<size_t, size_t>, Request> waiting;  // By priority, then by position.
  double ahead = 0;
  const auto ask = [&](size_t index) {
    const std::optional<Request> request = comparisons[index].rule(*comparisons[index].table);
    if (!request || request->priority > last) return;
    waiting[{request->priority, index}] = *request;
    ahead += request->seconds_ahead;
  };
  for (size_t index = 0; index < comparisons.size(); ++index) ask(index);
  for (const double start = Now(); !waiting.empty();) {
    const auto next = waiting.extract(waiting.begin());
    const size_t index = next.key().second;
    const double spent = Now() - start;
    progress(spent / (spent + ahead + 1e-9), comparisons[index].name);
    for (size_t round = 0; round < next.mapped().rounds; ++round) {
      if (!TakeRound(comparisons[index], next.mapped().effort, deadline)) break;
    }
    ahead -= next.mapped().seconds_ahead;
    ask(index);
  }
}

double SecondsAhead(const Comparison& comparison) {
  return comparison.rule(*comparison.table).value_or(Request()).seconds_ahead;
}

}  // namespace algorace
