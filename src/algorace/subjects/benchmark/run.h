// One process of a suite, in a round.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "algorace/measure/subject.h"
#include "algorace/subjects/benchmark/suite.h"
#include "algorace/subjects/count/callgrind.h"

namespace algorace {

class SuiteRun {
 public:
  SuiteRun(const Suite& suite, size_t side, const Round& round);

  // `name` is that of the benchmark that the filter is meant for, if there is just one.
  Command Start(const std::string& filter, const std::string& name) const;

  // What it recorded, unless it failed as a whole.
  Failure Read(const Outcome& outcome, Recording& recording) const;

  std::optional<Callgrind> callgrind;  // If the round is counted.

 private:
  const Suite& suite_;
  size_t side_;
  const Round& round_;
  TemporaryFolder folder_;
  std::filesystem::path file_ = folder_.path() / "run.json";  // Standard output is anyone's.
};

}  // namespace algorace
