// Times benchmarks as a run by hand does: all in one process, where each meets the heap and the
// caches that those before it left. These are the rounds of Stage::kWholeSuite.
//
//   WholeSuiteRuns runs({&base, &head}, filter, names);
//   SharedSubject subject = runs.Join(BenchmarkSubject(sides), name);
#pragma once

#include <map>
#include <string>
#include <vector>

#include "algorace/measure/subject.h"
#include "algorace/subjects/benchmark/suite.h"

namespace algorace {

// One run of a suite serves all its benchmarks. It may start threads, so such a round has to have
// the machine to itself.
class WholeSuiteRuns {
 public:
  // The suites outlive it, and `names` are the benchmarks that the filter selects in any of them.
  WholeSuiteRuns(std::vector<const Suite*> suites, std::string filter,
                 std::vector<std::string> names)
      : suites_(std::move(suites)), filter_(std::move(filter)), names_(std::move(names)) {}

  // Wraps the subject of a single benchmark so that it supports Stage::kWholeSuite too. The first
  // side is the baseline: a failure in a whole run counts only if the first side does not have it.
  SharedSubject Join(SharedSubject alone, const std::string& name);

  // Why the suites could not be run as a whole, if they could not. A lone benchmark needs no such
  // run.
  std::string obstacle() const { return names_.size() > 1 ? obstacle_ : ""; }

 private:
  class Member;

  struct Run {
    Failure failure;
    Recording recording;
  };

  // The first benchmark that asks for a round starts the run, and the others read its results.
  const Run& RunOf(size_t side, const Round& round);

  std::vector<const Suite*> suites_;
  std::string filter_;
  std::vector<std::string> names_;
  std::map<std::pair<size_t, size_t>, Run> runs_;  // By the round's placement, and by side.
  std::string obstacle_;
};

}  // namespace algorace
