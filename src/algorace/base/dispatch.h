// Run-time dispatch for the files that hold SIMD code.
//
// This stands in for HWY_EXPORT and HWY_DYNAMIC_DISPATCH, which call into libhwy. Version 1.0 of
// that library calibrates a timer when it is loaded, which takes longer than all of `solve` does
// on a small input. With this, the linker can drop it.
#pragma once

#include <cstddef>

#include "hwy/targets.h"

namespace algorace {

extern hwy::ChosenTarget chosen_target;

void ChooseBestTarget();

inline size_t TargetIndex() {
  if (!chosen_target.IsInitialized()) [[unlikely]] {
    ChooseBestTarget();
  }
  return chosen_target.GetIndex();
}

}  // namespace algorace

// The chosen target's copy of a function that was defined in HWY_NAMESPACE.
#define ALGORACE_DISPATCH(function)                                                \
  [] {                                                                             \
    static constexpr decltype(&HWY_STATIC_DISPATCH(function)) kCopies[] = {        \
        nullptr, HWY_CHOOSE_TARGET_LIST(function), HWY_CHOOSE_FALLBACK(function)}; \
    return kCopies[::algorace::TargetIndex()];                                     \
  }()
