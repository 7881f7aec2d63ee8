// Checks measured counts against an upper bound on their growth.
//
//   if (JudgeGrowth(series, bound) == Compliance::kBeyond) Fail();
//
// The bound is worked out on the inputs of each size, and holds if the counts over it do not keep
// rising. That is a t-test of the slope of a regression line. Whatever it cannot show either way is
// unclear.
#pragma once

#include <optional>

#include "algorace/growth/declared.h"
#include "algorace/growth/order.h"

namespace algorace {

enum class Compliance { kWithin, kUnclear, kBeyond };

Compliance JudgeGrowth(const Series& series, Order bound);
Compliance JudgeGrowth(const Series& series, const Bound& bound);

// The counts divided by the formula at the largest size, if that is about the same at the sizes
// before.
std::optional<double> FittingConstant(const Series& series, const Formula& formula);

}  // namespace algorace
