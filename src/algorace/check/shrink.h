// Makes an input smaller for as long as it still fails.
#pragma once

#include <functional>

#include "algorace/check/inputs.h"

namespace algorace {

// Gets a way to make a simpler input, which may give none. Returns whether that input fails too.
using Attempt = std::function<bool(const std::function<Case()>& make)>;

// With the problem's own shrinker, if it has one. Otherwise the generator makes the inputs, from
// fewer draws and from smaller ones.
void Shrink(const Problem& problem, const Origin& origin, Drawn failing, const Attempt& attempt);

}  // namespace algorace
