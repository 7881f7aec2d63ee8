#include "algorace/gate/timing.h"

#include <algorithm>

#include "absl/strings/str_format.h"
#include "algorace/suite/reading.h"

namespace algorace {
namespace {

// A slowdown in a quarter of all runs hides from this many pairs 3 times in 1000.
constexpr size_t kPairsToPass = 20;
constexpr size_t kMostShortPairs = 640;
constexpr size_t kMostPlainPairs = 40;
constexpr double kLooks = 7 + 3;     // Of each length: the first, then after 20, 40 and so on.
constexpr double kRareShare = 0.03;  // Of pairs, in which an outlier is put down to the machine.

// Longer runs are more precise, so they grow where the first pairs did not decide.
double ShortSeconds(size_t pair) {
  return kShortSeconds * (pair < kPairsToPass ? 1 : pair < 4 * kPairsToPass ? 4 : 8);
}

}  // namespace

// Each look has two tests: of the median, and of the outliers.
Timing::Timing(const Stakes& stakes) : stakes_{stakes.limit, stakes.error_rate / (2 * kLooks)} {}

void Timing::Advance(const Source& source) {
  // Returns whether that was a look that could have passed.
  const auto add = [&](double seconds, Paired& pairs, Verdict& verdict) {
    const size_t next = NextLook(pairs.size());
    source(seconds, pairs);
    if (pairs.size() == next) verdict = Look(pairs).verdict;
    return pairs.size() == next && next >= kPairsToPass;
  };
  while (by_short_ == Verdict::kInconclusive) {
    const bool looked = add(ShortSeconds(short_.size()), short_, by_short_);
    if (looked && by_short_ == Verdict::kInconclusive) return;
  }
  while (open()) {
    if (add(kPlainSeconds, plain_, by_plain_)) return;
  }
}

bool Timing::open() const {
  if (by_short_ == Verdict::kInconclusive) return short_.size() < kMostShortPairs;
  return by_plain_ == Verdict::kInconclusive && !PlainAgrees() && plain_.size() < kMostPlainPairs;
}

double Timing::SecondsAhead(double overhead) const {
  if (!open()) return 0;
  // The library overshoots by about this much, with the runs in which it finds its iterations.
  const auto pair = [&](double seconds) { return 2 * (overhead + 1.7 * seconds); };
  const auto missing = [&](const Paired& pairs) {
    return static_cast<double>(std::max(NextLook(pairs.size()), kPairsToPass) - pairs.size());
  };
  if (plain_.size() > 0) return missing(plain_) * pair(kPlainSeconds);
  const bool decided = by_short_ != Verdict::kInconclusive;
  return (decided ? 0 : missing(short_) * pair(ShortSeconds(short_.size()))) + pair(kPlainSeconds);
}

void Timing::Report(Finding& finding) const {
  if (short_.size() == 0) return;
  const bool overruled =
      by_plain_ != Verdict::kInconclusive || (plain_.size() > 0 && !PlainAgrees());
  std::string note;
  Change& change = finding.time.emplace(Look(overruled ? plain_ : short_, &note));
  // Between looks, an interval is for show.
  change.verdict = overruled ? by_plain_ : by_short_;
  if (plain_.size() == 0 && by_short_ != Verdict::kSlower) change.verdict = Verdict::kInconclusive;
  change.raw = short_;
  change.raw_plain = plain_;
  finding.Note(note);
  if (overruled) {
    finding.Note(absl::StrFormat("by runs of full length; short ones gave %.3f",
                                 PairedRatio(short_.head, short_.base).value));
  }
}

Change Timing::Look(const Paired& pairs, std::string* note) const {
  // Any benchmark can raise a false alarm, so they share that error rate. For a false pass, this
  // one alone has to be misjudged.
  Estimate ratio = PairedRatio(pairs.head, pairs.base, 2 * stakes_.error_rate);
  ratio.high = PairedRatio(pairs.head, pairs.base, 2 * kGateErrorRate / kLooks).high;
  Change change = MakeChange(pairs, ratio, stakes_.limit);
  if (change.verdict == Verdict::kSlower) return change;
  if (pairs.size() < kPairsToPass) change.verdict = Verdict::kInconclusive;

  const auto [slow, fast] = FindOutliers(pairs, stakes_.limit);
  const double mean = MeanRatio(pairs);
  const double excess = static_cast<double>(slow) - static_cast<double>(fast);
  if (mean <= stakes_.limit || excess <= kRareShare * static_cast<double>(pairs.size()))
    return change;
  change.verdict = ChanceOfAtMost(fast, slow + fast) <= stakes_.error_rate ? Verdict::kSlower
                                                                           : Verdict::kInconclusive;
  if (note != nullptr) {
    *note =
        absl::StrFormat("HEAD was far slower in %d of %d pairs, so its mean is %.2f times BASE's",
                        slow, pairs.size(), mean);
  }
  return change;
}

size_t Timing::NextLook(size_t pairs) const {
  size_t look = kPairsToPass;
  while (look <= pairs) look *= 2;
  const size_t first = LeastPairs(stakes_.error_rate);
  return pairs < first ? std::min(first, look) : look;
}

bool Timing::PlainAgrees() const {
  if (plain_.size() == 0) return false;
  return (MeanRatio(plain_) > stakes_.limit) == (by_short_ == Verdict::kSlower);
}

}  // namespace algorace
