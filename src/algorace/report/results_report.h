// Draws the results of races as a page, or as a table for scripts.
//
//   Print(DrawResults(results, "text"));
#pragma once

#include <string>

#include "algorace/decide/results.h"
#include "algorace/report/document.h"

namespace algorace {

// `format` is "text", "markdown", "csv", "html" or "json".
std::string DrawResults(const Results& results, const std::string& format, bool colour = false);

// Appends everything that one race has shown. A page with plots also shows the worst inputs, and
// puts the metrics other than time in a table of their own.
void AddFindings(const RaceResult& race, bool with_plots, Document& document);

// Appends the race's failures and warnings, and its notes on what could not be checked.
void AddFaults(const RaceResult& race, Document& document);

// The CPU, the compiler and the date, in one sentence.
std::string DescribeContext(const Context& context);

}  // namespace algorace
