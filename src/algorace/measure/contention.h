// Keeps other processes from deciding a race between threads and serial code.
//
// Threads that wait for a core lose their advantage in every round alike, so the interval would be
// narrow but wrong. Such a round is repeated. If the machine stays busy, the round counts, but
// its sample is only an upper bound: the lower one, Metric::kLeastTime, is the CPU time of the
// threads spread over all cores. Intervals then cover both, and only a gap that is too large for
// the load to explain is ranked.
//
//   const auto contention = std::make_shared<Contention>(Contention{std::move(load)});
//   subject = std::make_shared<Uncontended>(subject, contention);
#pragma once

#include <memory>

#include "algorace/measure/subject.h"
#include "algorace/os/load.h"

namespace algorace {

// The heats of one race share one meter of the machine's load, and one budget for repeating rounds.
struct Contention {
  std::unique_ptr<Load> load;
  size_t retaken_rounds = 0;
  double retaken_seconds = 0;
};

class Uncontended : public WrappedSubject {
 public:
  Uncontended(SharedSubject inner, std::shared_ptr<Contention> contention)
      : WrappedSubject(std::move(inner)), contention_(std::move(contention)) {}

  // Gives every timed sample a Metric::kLeastTime, which equals its time unless it lacked cores.
  Samples Take(const Round& round) override;

 private:
  // Sets each sample's lower bound, and returns whether any side lacked cores.
  bool SetLeastTimes(Samples& samples) const;

  std::shared_ptr<Contention> contention_;
};

}  // namespace algorace
