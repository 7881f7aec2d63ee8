// A run by hand has all benchmarks in one process, where each meets what those before it left.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "algorace/measure/rounds.h"
#include "algorace/suite/suite.h"

namespace algorace {

// Takes the rounds of Stage::kCompany. One run of a suite serves all its benchmarks, and may start
// threads, so such a round has to have the machine to itself.
class Company {
 public:
  // The suites outlive it, and the filter selects up to `count` benchmarks in each.
  Company(std::vector<const Suite*> suites, std::string filter, size_t count)
      : suites_(std::move(suites)), filter_(std::move(filter)), count_(count) {}

  // Adds that stage to the sampler of a benchmark by itself. The first side is the one to trust:
  // only a failure that it does not share counts.
  Sampler Join(Sampler alone, const std::string& name);

  // Why the suites could not be run as a whole, if so.
  const std::string& excuse() const { return excuse_; }

 private:
  struct Whole {
    Failure failure;
    Recording recording;
  };

  std::map<size_t, Sample> Take(const Round& round, const std::string& name);
  Whole RunWhole(size_t side, const Round& round) const;

  std::vector<const Suite*> suites_;
  std::string filter_;
  size_t count_;
  std::map<std::pair<size_t, size_t>, Whole> runs_;  // By placement and side.
  std::string excuse_;
};

}  // namespace algorace
