// The greedy loop of shrinking, for inputs that come with a list of simpler ones.
//
//   const Keys smallest = ShrinkGreedily(keys, WithOneKeyLess, StillFails);
#pragma once

#include <algorithm>
#include <utility>

namespace algorace {

// Moves to the first of `simpler(input)` that still fails, until none does.
template <class Input>
Input ShrinkGreedily(Input input, const auto& simpler, const auto& fails) {
  while (true) {
    auto candidates = simpler(input);
    const auto found = std::ranges::find_if(candidates, fails);
    if (found == candidates.end()) return input;
    input = std::move(*found);
  }
}

}  // namespace algorace
