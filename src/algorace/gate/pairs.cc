#include "algorace/gate/pairs.h"

#include <algorithm>

#include "algorace/base/quote.h"
#include "algorace/os/resources.h"

namespace algorace {
namespace {

constexpr int kTriesOfBase = 8;
constexpr int kTriesPerHang = 4;
constexpr int kTriesOfHeadAlone = 20;
constexpr double kMostSharedBytes = 1 << 30;

double RealTime(const Reading& reading) { return Median(reading.run.real_times).value; }

// A process gives up the processor once or twice just to start and to end, and seldom a few times
// more. One that shares its core takes twice its CPU time without any wait.
bool Waited(const Reading& reading, bool shared = false) {
  const auto waits = static_cast<double>(reading.usage.waits);
  return waits > std::min(2.0, reading.run.iterations) &&
         RealTime(reading) >
             (shared && waits <= 5 ? 2.2 : 1.1) * Median(reading.run.cpu_times).value;
}

}  // namespace

Pair Pairs::Time(double seconds) {
  const Mode mode = taken_ == 0 ? Mode::kFree : mode_;
  Pair pair = Take(seconds, /*counted=*/false, mode == Mode::kShared,
                   mode == Mode::kFree ? -1 : CurrentCore());
  for (const Reading* side : {&pair.base, &pair.head}) {
    if (side->run.by_real_time || Waited(*side, mode == Mode::kShared) ||
        side->usage.peak_bytes > kMostSharedBytes || exclusive_) {
      mode_ = std::max(mode_, Mode::kPinned);
    }
    if (!side->usage.alone) mode_ = Mode::kFree;
    times_a_wait_ |= side->usage.alone && side->run.by_real_time && Waited(*side);
  }
  if (mode_ > mode) return Time(seconds);
  if (mode == Mode::kShared) return pair;

  const Paired real = {{RealTime(pair.base)}, {RealTime(pair.head)}};
  real_.Add(real.base[0], real.head[0]);
  if (seconds == kPlainSeconds && Waited(pair.head) && !Waited(pair.base)) {
    // A wait that comes now and then shows in this pair alone, so it has to be plain to see.
    const double ratio = real.head[0] / real.base[0];
    waits_ = MakeChange(real, {ratio, ratio / 1.2}, 1);
  }
  return pair;
}

Pair Pairs::CountLoops() try {
  Pair pair = Take(count_seconds_, /*counted=*/true, /*together=*/true, -1);
  if (times_a_wait_) pair.head.count.blind = "its time includes waiting, which a count cannot see";
  const double least = std::min(pair.base.count.instructions, pair.head.count.instructions);
  if (least >= 2000 * Count::kMostOverhead || least == 0 || count_seconds_ > 0.1) return pair;
  count_seconds_ *= 10;
  return CountLoops();
} catch (const Unpaired& unpaired) {
  throw Error("under Valgrind, " + Quote(benchmark_.name, 100) + " " +
              (unpaired.head.ok() ? unpaired.base : unpaired.head).message);
}

void Pairs::Report(const Stakes& stakes, Finding& finding) const {
  finding.Note(trouble_);
  if (real_.size() == 0 || AsksForRealTime(benchmark_.name)) return;
  const Change real =
      MakeChange(real_, PairedRatio(real_.head, real_.base, 2 * stakes.error_rate), stakes.limit);
  NoteRealTime(finding, real.verdict == Verdict::kSlower ? real : waits_.value_or(real));
}

Pair Pairs::Take(double seconds, bool counted, bool together, int core) {
  for (int tries = 0;;) {
    together &= !exclusive_;
    std::vector<Measured<Reading>> both =
        ReadBoth({nullptr, benchmark_, seconds, counted, core}, together);
    const Status& base = both[0].status;
    const Status& head = both[1].status;
    if (base.ok() && head.ok()) {
      ++taken_;
      return {std::move(both[0].value), std::move(both[1].value)};
    }
    tries += base.kind == Status::kHung ? kTriesPerHang : 1;
    if (!together && (!head.ok() || base.kind == Status::kAbsent || tries >= kTriesOfBase)) {
      trouble_.clear();
      throw Unpaired{base, head};
    }
    // The two may want the same file or port.
    exclusive_ |= together;
    if (!head.ok()) {
      RequireSoundHead();
      trouble_ = "timed in turns, since beside BASE a run of HEAD " + head.message;
    } else if (trouble_.empty()) {
      trouble_ = "a run of BASE was repeated, since it " + base.message;
    }
  }
}

// A failure beside BASE is excused only if it does not come back without BASE.
void Pairs::RequireSoundHead() const {
  for (int run = 0; run < kTriesOfHeadAlone; ++run) {
    Unpaired alone;
    alone.head = TakeReadings({{suites_[1], benchmark_, kShortSeconds}})[0].status;
    if (!alone.head.ok()) throw Unpaired(alone);
  }
}

std::vector<Measured<Reading>> Pairs::ReadBoth(const Request& request, bool together) {
  const size_t first = taken_ % 2;
  std::vector<Request> requests(2, request);
  requests[0].suite = suites_[first];
  requests[1].suite = suites_[1 - first];
  const auto alone = [](const Request& one) -> Measured<Reading> {
    if (one.suite == nullptr) return Status{Status::kAbsent};
    return TakeReadings({one})[0];
  };
  auto both =
      together ? TakeReadings(requests) : std::vector{alone(requests[0]), alone(requests[1])};
  std::swap(both[0], both[first]);
  return both;
}

}  // namespace algorace
