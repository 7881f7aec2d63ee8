// A finite automaton. There are only 32 sets of open runs, so a transition table can replace the
// branches of single_pass.cc. The walk counts its visits to each state. At the end, each count goes
// to the earliest bucket that is open in that state.
#include <bit>

#include "algorace/problems/painting/painting.h"

namespace algorace::painting {
namespace {

constexpr size_t kStates = 1 << kBuckets;

// kNext[mark][open] is the set of open runs on a segment with that mark.
constexpr auto kNext = [] {
  std::array<std::array<uint8_t, kStates>, 10> next{};
  for (size_t bucket = 0; bucket < kBuckets; ++bucket) {
    const size_t bit = size_t{1} << bucket;
    for (size_t open = 0; open < kStates; ++open) {
      const bool unpainted = (open & (bit - 1)) == 0;
      next[StartMark(bucket)][open] = static_cast<uint8_t>(unpainted ? open | bit : open);
      next[StopMark(bucket)][open] = static_cast<uint8_t>(open & ~bit);
    }
  }
  return next;
}();

}  // namespace

Kilograms Automaton(const Street& street) {
  std::array<uint64_t, kStates> visits{};
  size_t open = 0;
  for (const uint8_t mark : street) {
    open = kNext[mark][open];
    ++visits[open];
  }
  Kilograms used{};
  for (size_t state = 1; state < kStates; ++state) {
    used[static_cast<size_t>(std::countr_zero(state))] += visits[state];
  }
  return used;
}

}  // namespace algorace::painting
