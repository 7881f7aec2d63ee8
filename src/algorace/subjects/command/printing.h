// Measures commands that time themselves, by the numbers in their output. Such a harness chooses
// how often to repeat its work, so its total time says nothing. It goes by the wall clock, so the
// sides run in turn.
//
//   PrintingCommands subject(runner, RowReader("nanobench"));
//   const PrintedRows rows = *subject.Take(round)[0].printed;
#pragma once

#include <map>

#include "algorace/subjects/command/runner.h"
#include "algorace/subjects/printed/reader.h"

namespace algorace {

class PrintingCommands : public Subject {
 public:
  // The runner outlives it.
  PrintingCommands(const CommandRunner& runner, RowReader reader)
      : runner_(runner), reader_(std::move(reader)) {}

  // Runs each side once. Throws Error if the round asks for counts or memory.
  Samples Take(const Round& round) override;

  // Reads runs whose whole output was kept. Throws Error if the first runs hold no rows, though one
  // side of a gate may lack them.
  Samples Read(const std::map<size_t, Outcome>& outcomes);

 private:
  const CommandRunner& runner_;
  RowReader reader_;
  bool seen_rows_ = false;
};

}  // namespace algorace
