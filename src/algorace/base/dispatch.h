// Picks the copy of a SIMD function for the chosen target. HWY_DYNAMIC_DISPATCH would ask libhwy
// for that target on each call, which takes up to a sixth of the time of a short kernel.
//
//   HWY_EXPORT(Paint);
//   const Kilograms used = ALGORACE_DISPATCH(Paint)(street);
#pragma once

#include <iterator>

#include "hwy/targets.h"

namespace algorace {

inline const hwy::ChosenTarget* const kChosenTarget = &hwy::GetChosenTarget();

// Before main, the pointer may still be null. The table's first entry works at any time.
auto Dispatched(const auto& copies) {
  return copies[std::size(copies) > 1 && kChosenTarget != nullptr ? kChosenTarget->GetIndex() : 0];
}

}  // namespace algorace

#define ALGORACE_DISPATCH(name) ::algorace::Dispatched(HWY_DISPATCH_TABLE(name))
