#include "algorace/gate/retries.h"

#include <utility>

#include "algorace/base/quote.h"
#include "algorace/decide/timing.h"

namespace algorace {
namespace {

constexpr int kTriesOfBase = 8;
constexpr int kTriesPerHang = 4;  // A timeout is slow, so it uses up this many of BASE's tries.
constexpr size_t kTriesOfHeadAlone = 20;

// Runs HEAD alone several times, at different placements, and returns its first failure. A failure
// beside BASE is excused only if it does not recur here.
Failure FailureOfHeadAlone(Subject& subject, double deadline) {
  Round alone = {{.seconds = kShortSeconds, .sharing = Sharing::kAnyCore}, {kHead}, -1, deadline};
  for (size_t run = 0; run < kTriesOfHeadAlone; ++run) {
    alone.placement = run;
    if (Failure failure = subject.Take(alone)[kHead].failure) return failure;
  }
  return {};
}

}  // namespace

Samples Retrying::Take(const Round& round) {
  if (round.stage == Stage::kProfiled) return inner().Take(round);  // No verdict rests on it.
  if (std::exchange(clashed_, false)) {  // This round is the first to have the machine to itself.
    if (const Failure again = FailureOfHeadAlone(inner(), round.deadline))
      return {{kHead, {{again}}}};
  }
  std::string note;
  for (int tries = 0;;) {
    Samples both = inner().Take(round);
    if (both.empty()) return both;
    const Failure& base = both[kBase].failure;
    const Failure& head = both[kHead].failure;
    if (!base && !head) {
      both[kBase].note += note;
      return both;
    }
    note = "a run of BASE was repeated, since it " + Summary(base);
    if (round.sharing == Sharing::kAtOnce) {
      clashed_ = static_cast<bool>(head);
      if (head) note = "timed in turns, since beside BASE a run of HEAD " + Summary(head);
      return {{head ? kHead : kBase, {{.needs = Sharing::kInTurn, .note = note}}}};
    }
    tries += base.kind == Failure::kTimedOut ? kTriesPerHang : 1;
    if ((!head || SkippedAlike(base, head)) && !base.Absent() && tries < kTriesOfBase) continue;
    if (!round.counted) return both;
    throw Error("under Valgrind, " + Quote(name_, 100) + " " + Summary(head ? head : base));
  }
}

}  // namespace algorace
