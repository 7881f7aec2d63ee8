#pragma once

#include <string>

#include "algorace/rank/results.h"
#include "algorace/report/document.h"

namespace algorace {

// `format` is "text", "markdown", "csv", "html" or "json".
std::string DrawResults(const Results& results, const std::string& format, bool colour = false);

// What the answers of those that passed were checked on.
std::string DescribeChecks(const RaceResult& race);

// Failures, warnings, and what could not be checked.
void AddFaults(const RaceResult& race, Document& document);

// The CPU, the compiler and the date, in one sentence.
std::string DescribeContext(const Context& context);

}  // namespace algorace
