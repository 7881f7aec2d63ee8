// Draws the verdict of a gate or a bisection as a page, or as a table for scripts.
//
//   Print(DrawVerdict(result, "markdown"));
#pragma once

#include <string>

#include "algorace/decide/verdict.h"

namespace algorace {

// `format` is text, markdown, html, csv or json.
std::string DrawVerdict(const GateResult& result, const std::string& format, bool colour = false);

}  // namespace algorace
