#include "algorace/race/count.h"

#include "absl/strings/str_cat.h"

namespace algorace {

std::vector<Count> CountTurns(Worker worker, const std::vector<Turn>& turns, uint64_t seed) {
  if (turns.empty()) return {};
  const Callgrind callgrind(/*simulate_branches=*/true);
  callgrind.Launch(worker.command);
  worker.timeout *= 50;
  const Reply<std::vector<Sample>> reply = worker.Time({turns, seed});
  if (reply.fault) {
    throw Error(absl::StrCat("under Valgrind, ", worker.problem.name, " ", reply.fault->cause,
                             reply.fault->errors.empty() ? "" : ": ", reply.fault->errors));
  }
  std::vector<Count> counts = callgrind.Dumps();
  if (counts.size() != turns.size()) {
    throw Error("Callgrind did not see the timed loops; is the executable stripped?");
  }
  for (size_t i = 0; i < counts.size(); ++i) counts[i].iterations = reply.value[i].items;
  return counts;
}

double PeakOfOneCall(const Worker& worker, Turn turn, uint64_t seed) {
  turn.cases = 1;
  const Reply<std::vector<Sample>> reply =
      worker.Time({.turns = {turn}, .seed = seed, .weighed = true});
  if (reply.fault)
    throw Error("while its memory was measured, " + worker.problem.name + " " + reply.fault->cause);
  return reply.value.at(0).peak_bytes;
}

}  // namespace algorace
