#include "algorace/gate/retries.h"

#include <utility>

#include "algorace/base/quote.h"
#include "algorace/gate/timing.h"

namespace algorace {
namespace {

constexpr int kTriesOfBase = 8;
constexpr int kTriesPerHang = 4;
constexpr int kTriesOfHeadAlone = 20;

// A failure beside BASE is excused only if it does not come back without BASE.
Sample HeadAlone(const Sampler& sampler, const Failure& beside, double deadline) {
  const Round alone = {
      {.seconds = kShortSeconds, .sharing = Sharing::kAnyCore}, {kHead}, -1, deadline};
  for (int run = 0; run < kTriesOfHeadAlone; ++run) {
    if (Sample sample = sampler(alone)[kHead]; sample.failure) return sample;
  }
  return {{.needs = Sharing::kInTurn,
           .note = "timed in turns, since beside BASE a run of HEAD " + Summary(beside)}};
}

}  // namespace

Sampler WithRetries(Sampler sampler, std::string name) {
  return [sampler = std::move(sampler),
          name = std::move(name)](const Round& round) -> std::map<size_t, Sample> {
    std::string note;
    for (int tries = 0;;) {
      std::map<size_t, Sample> both = sampler(round);
      const Failure& base = both[kBase].failure;
      const Failure& head = both[kHead].failure;
      if (!base && !head) return both[kBase].note += note, both;
      note = "a run of BASE was repeated, since it " + Summary(base);
      if (round.sharing == Sharing::kAtOnce) {
        if (head) return {{kHead, HeadAlone(sampler, head, round.deadline)}};
        return {{kBase, {{.needs = Sharing::kInTurn, .note = note}}}};
      }
      tries += base.kind == Failure::kTimedOut ? kTriesPerHang : 1;
      if (!head && base.kind != Failure::kAbsent && tries < kTriesOfBase) continue;
      if (!round.counted) return both;
      throw Error("under Valgrind, " + Quote(name, 100) + " " + Summary(head ? head : base));
    }
  };
}

}  // namespace algorace
