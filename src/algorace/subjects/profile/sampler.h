// A sampling profiler that needs no hardware counters and no privileges. It preloads
// src/sampler.cc, which records the call stack of every process at short intervals.
//
//   const Sampler sampler;
//   sampler.Launch(command.environment, command.preloads, /*fine_clock=*/true);
//   if (!Run(command).failure) sample = sampler.OfTimedLoops();
#pragma once

#include <string>
#include <vector>

#include "algorace/measure/samples.h"
#include "algorace/os/files.h"
#include "algorace/os/process.h"

namespace algorace {

class Sampler {
 public:
  // Adds what a command needs to be sampled, in as many runs as wanted. By default, a sample is
  // taken at each of the kernel's ticks that finds the process running, which is every 1 to 10 ms.
  // The fine clock gives 4,000 a second, but would cut a sleep short and sees only the main thread.
  void Launch(std::vector<std::string>& environment, std::vector<std::string>& preloads,
              bool fine_clock) const;

  // After the runs, these give the call graph in samples, with kWaitingShare, kSystemShare and
  // kPageFaultRate. The first covers only the time for which Google Benchmark's timer ran, and the
  // second covers whole runs that took `seconds`.
  Sample OfTimedLoops() const;
  Sample OfEverything(const Usage& usage, double seconds) const;

 private:
  TemporaryFolder folder_;
};

}  // namespace algorace
