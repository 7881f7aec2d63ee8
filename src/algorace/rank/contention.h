// Keeps other processes from deciding a race between threads and serial code.
//
// Threads that wait for a core lose their advantage in every round alike, so the interval would be
// tight and wrong. Such a round is taken again. If the machine stays busy, the round counts, but
// its sample is only an upper bound: the lower one, Metric::kLeastTime, is the CPU time of the
// threads spread over all cores. Intervals then cover both, and only a gap that is too large for
// the load to explain is ranked.
//
//   Contention contention(meter.cores(), [&] { return meter.OtherCores(); });
//   std::map<size_t, Sample> samples = contention.Take(sampler, round);
#pragma once

#include <functional>

#include "algorace/measure/rounds.h"

namespace algorace {

class Contention {
 public:
  // `other_cores` says how many of the `cores` other processes have just been using.
  Contention(double cores, std::function<double()> other_cores)
      : cores_(cores), other_cores_(std::move(other_cores)) {}

  // Every sample that has a time gets a least time, which is the same unless it lacked cores.
  std::map<size_t, Sample> Take(const Sampler& sampler, const Round& round);

 private:
  // Returns whether any side lacked cores.
  bool Bound(std::map<size_t, Sample>& samples) const;

  double cores_;
  std::function<double()> other_cores_;
  size_t retaken_rounds_ = 0;
  double retaken_seconds_ = 0;
};

}  // namespace algorace
