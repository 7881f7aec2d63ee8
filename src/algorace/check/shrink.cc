#include "algorace/check/shrink.h"

#include <algorithm>
#include <bit>
#include <span>

#include "algorace/check/greedy.h"

namespace algorace {
namespace {

using Draws = std::vector<uint64_t>;

// Shrinks the sequence of draws that an input is generated from. As in delta debugging, it is
// applied to large chunks first, and then to ever smaller ones.
struct DrawShrinker {
  // Reduces the size by `items` and deletes as many draws as that saves, at each position where the
  // input still fails.
  void Cut(uint64_t items) {
    for (size_t at = 0; size >= problem.least_size + items;) {
      size_t count = 0;
      const bool kept = Try(size - items, [&](Draws& fewer) {
        const size_t needed = Replay(problem, workload, size - items, draws).draws.size();
        count = draws.size() - std::min(needed, draws.size());
        at = std::min(at, draws.size() - count);
        fewer.erase(fewer.begin() + static_cast<ptrdiff_t>(at),
                    fewer.begin() + static_cast<ptrdiff_t>(at + count));
      });
      if (!kept && (count == 0 || (at += count) >= draws.size())) return;
    }
  }

  // Lowers the draws, `run` of them at a time, as far as the input still fails. A small draw gives
  // a small number through a cast or %, and the lower bound through a distribution.
  void Lower(size_t run) {
    constexpr int kHalfDrawBits = 32;
    for (size_t at = 0; at < draws.size(); at += run) {
      const auto lower = [&](const auto& change) {
        const auto part = [&](Draws& all) {
          return std::span(all).subspan(at, std::min(run, all.size() - at));
        };
        const auto falls = [&](uint64_t draw) { return change(draw) < draw; };
        return at < draws.size() && std::ranges::any_of(part(draws), falls) &&
               Try(size, [&](Draws& all) {
                 for (uint64_t& draw : part(all)) draw = std::min(draw, change(draw));
               });
      };
      for (const uint64_t small : {0U, 1U, 2U}) lower([=](uint64_t) { return small; });
      for (int bits = kHalfDrawBits; bits > 0 && run == 1; bits /= 2) {
        lower([=](uint64_t draw) { return draw & ((uint64_t{1} << bits) - 1); });
        while (lower([=](uint64_t draw) { return draw >> bits; })) {
        }
      }
    }
  }

  // Generates an input of size `smaller` from the edited draws, and keeps them if it still fails.
  // An input that needs more draws than it was given is rejected.
  bool Try(uint64_t smaller, const auto& edit) {
    Drawn drawn;
    const bool fails = attempt([&] {
      Draws edited = draws;
      edit(edited);
      drawn = Replay(problem, workload, smaller, edited);
      return drawn.draws.size() <= edited.size() ? drawn.input : nullptr;
    });
    if (!fails) return false;
    size = smaller;
    draws = std::move(drawn.draws);
    return changed = true;
  }

  const Problem& problem;
  const Attempt& attempt;
  size_t workload;
  uint64_t size;
  Draws draws;
  bool changed = true;
};

}  // namespace

void Shrink(const Problem& problem, const Origin& origin, Drawn failing, const Attempt& attempt) {
  if (problem.shrink) {
    ShrinkGreedily(failing.input, problem.shrink,
                   [&](const Case& smaller) { return attempt([&] { return smaller; }); });
    return;
  }
  DrawShrinker shrinker = {problem, attempt, origin.source, origin.size, std::move(failing.draws)};
  while (std::exchange(shrinker.changed, false)) {
    for (uint64_t items = std::bit_floor(shrinker.size); items > 0; items /= 2) shrinker.Cut(items);
    for (size_t run = std::bit_ceil(shrinker.draws.size()); run > 0; run /= 2) shrinker.Lower(run);
  }
}

}  // namespace algorace
