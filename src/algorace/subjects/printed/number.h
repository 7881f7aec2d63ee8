// Turns a number and its unit, as a harness prints them, into a row.
//
//   const PrintedRow row = RowOf("parse", "parse: 1,250.5 us", "1,250.5", "us");  // 1250500 ns.
#pragma once

#include <string>
#include <string_view>

#include "algorace/measure/samples.h"

namespace algorace {

// The number may have commas between its thousands. A unit of time, also as in "ns/op", makes it a
// time. If it is negative or not a finite number, the row has a failure that shows the line.
PrintedRow RowOf(std::string_view name, std::string_view line, std::string_view number,
                 std::string_view unit);

// A row whose line has `flaw`, such as "no finite number", in place of a value.
PrintedRow Misprinted(std::string_view name, std::string_view line, const std::string& flaw);

}  // namespace algorace
