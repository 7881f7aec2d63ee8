// Makes a failing input smaller for as long as it still fails, as property-based testing does.
//
//   Shrink(problem, origin, Recreate(problem, origin, seed), [&](const auto& make) {
//     const Case input = make();
//     return input && KeepIfItFails(input);
//   });
#pragma once

#include <functional>

#include "algorace/check/inputs.h"

namespace algorace {

// Calls `make` for a simpler input, which may be null, and returns whether that input fails too.
// Shrink returns nothing, so this must also keep the last input that failed.
using Attempt = std::function<bool(const std::function<Case()>& make)>;

// Uses the problem's own shrinker, if it has one. Otherwise it runs the generator on fewer draws
// and on smaller ones, so that every candidate is an input that the generator can make.
void Shrink(const Problem& problem, const Origin& origin, Drawn failing, const Attempt& attempt);

}  // namespace algorace
