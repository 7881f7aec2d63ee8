// Reads the tables that Catch2 and nanobench print by default. Other lines are passed over.
//
//   for (const PrintedRow& row : ReadNanobench(lines)) Show(row.name, row.value);
#pragma once

#include <string>
#include <vector>

#include "algorace/measure/samples.h"

namespace algorace {

// The mean times from the console reporter of Catch2 2 or 3, with or without its analysis. A row's
// title is its test case with its sections.
PrintedRows ReadCatch2(const std::vector<std::string>& lines);

// The median times from nanobench's Markdown tables. A row's complexityN is added to its name, as
// in "sort/1000".
PrintedRows ReadNanobench(const std::vector<std::string>& lines);

}  // namespace algorace
