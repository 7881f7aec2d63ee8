// This is a binary search that follows the worst benchmark along one chain of commits. Each step
// asks only whether a commit's time is nearer to the good or the bad end, which takes far fewer
// samples than a test against the threshold. Steps prove nothing: a range is reported only once the
// gate has confirmed, with new samples, that its ends differ.
//
// A branch may have forked before GOOD and lack its speed-ups, so it is not compared with GOOD. It
// is searched, from its own fork, only if its merge is where the chain got slower.
#include "algorace/gate/bisect.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "algorace/base/quote.h"
#include "algorace/decide/verdict_file.h"
#include "algorace/git/history.h"

namespace algorace {
namespace {

// Limits the rounds that one step may take. See GateRules::last_priority.
constexpr size_t kLastPriorityOfAStep = 3;

bool GotWorse(const Finding& finding) {
  return Regressed(finding) || (finding.verdict == Verdict::kFailed && !finding.base_failed);
}

// The ratio, clamped to be positive and finite. It is infinite if allocations rose from zero.
double ClampedRatio(const Estimate& ratio) {
  constexpr double kLeastRatio = 1e-6;
  constexpr double kMostRatio = 1e6;
  return std::clamp(ratio.value, kLeastRatio, kMostRatio);
}

// Whether a change that was judged against `limit` exceeds it. If the test was inconclusive, the
// point estimate decides.
bool IsAbove(const Change& change, double limit) {
  return change.verdict == Verdict::kInconclusive ? change.ratio.value > limit
                                                  : change.verdict < Verdict::kInconclusive;
}

// The midpoint of the widest gap between neighbouring positions, or nullopt if there is no gap.
// This lets the search step around commits that cannot be measured.
std::optional<size_t> NextToTry(const std::set<size_t>& tried) {
  std::optional<size_t> middle;
  size_t longest = 1;
  for (auto left = tried.begin(), right = std::next(left); right != tried.end(); left = right++) {
    if (*right - *left <= longest) continue;
    longest = *right - *left;
    middle = *left + longest / 2;
  }
  return middle;
}

class Bisector {
 public:
  Bisector(const Git& git, GateRules rules, const GateCommits& gate)
      : git_(git), rules_(std::move(rules)), gate_(gate) {}

  GateResult Run(const std::string& good, const std::string& bad) && {
    GateRules unexplained = rules_;
    unexplained.explain_seconds = 0;
    Keep(gate_(good, bad, unexplained));
    for (const Finding& finding : narrowest_.findings) {
      if (!GotWorse(finding)) continue;
      if (rules_.only.empty()) bisection_.followed = finding.identity();
      rules_.only.insert(finding.identity());
    }
    rules_.shard = rules_.shards = 1;
    follows_failure_ = Followed(narrowest_).verdict == Verdict::kFailed;
    try {
      if (!rules_.only.empty()) bisection_.named = Search(good, bad, Record(narrowest_, "")->ratio);
    } catch (const Stopped&) {
      narrowest_.warnings.emplace_back("The search was interrupted.");
    }
    AdviseOnUnexplained();
    narrowest_.bisection = bisection_;
    return narrowest_;
  }

 private:
  // Narrows the range, and then tries to confirm the resulting ranges from the narrowest outwards.
  // Returns whether it found a single commit. `rise` is the ratio of `to` to its ancestor `from`.
  bool Search(const std::string& from, const std::string& to, const Estimate& rise) {
    const std::vector<std::string> line = AncestryPath(git_, from, to);
    for (auto ranges = Narrow(line, ClampedRatio(rise)); !ranges.empty(); ranges.pop_back()) {
      const auto [good, bad] = ranges.back();
      if (!Confirm(line[good], line[bad])) continue;
      if (bad == good + 1) SearchBranches(line[good], line[bad]);
      return bad == good + 1;
    }
    return false;
  }

  // Returns nested ranges of positions in `line`, widest first. Each holds the larger part of the
  // previous one's slowdown.
  std::vector<std::pair<size_t, size_t>> Narrow(const std::vector<std::string>& line, double rise) {
    std::vector<std::pair<size_t, size_t>> ranges = {{0, line.size() - 1}};
    std::map<size_t, double> levels = {{0, 1}, {line.size() - 1, rise}};
    std::set<size_t> tried = {0, line.size() - 1};
    while (const std::optional<size_t> middle = NextToTry(tried)) {
      tried.insert(*middle);
      auto [good, bad] = ranges.back();
      // This is the geometric mean of the two ends, taken to be at least a threshold apart.
      const double halfway =
          std::sqrt(levels[good] * std::max(levels[bad], levels[good] * Limit()));
      const std::optional<Change> change = Step(line[0], line[*middle], halfway);
      if (!change) continue;
      levels[*middle] = ClampedRatio(change->ratio);
      (IsAbove(*change, halfway) ? bad : good) = *middle;
      ranges.emplace_back(good, bad);
      tried = {tried.find(good), std::next(tried.find(bad))};
    }
    return ranges;
  }

  // `commit` is slower than its parent `before`. If it is a merge, this looks for the cause in the
  // branches that it merges. The blame stays with `commit` unless a single commit is found there.
  void SearchBranches(const std::string& before, const std::string& commit) {
    GateResult merge = narrowest_;
    for (const std::string& tip : git_.List({"rev-parse", commit + "^@"})) {
      const std::optional<std::string> fork = git_.Try({"merge-base", before, tip});
      if (!fork || fork == tip) continue;
      const std::optional<Change> change = Step(*fork, tip, std::sqrt(Limit()));
      if (change && !IsAbove(*change, std::sqrt(Limit()))) continue;
      if (change && Search(*fork, tip, change->ratio)) return;
      merge.advice.push_back(
          "No single commit of the branch that it merges could be named" +
          (narrowest_.head_commit->id == commit
               ? "."
               : ", but " + narrowest_.base + ".." + narrowest_.head + " is slower too."));
      Keep(merge);
    }
  }

  // Measures the followed benchmark until it is clearly above or below `limit`, or the step's
  // rounds run out. Returns nullopt if the commits cannot be compared.
  std::optional<Change> Step(const std::string& base, const std::string& head, double limit) {
    GateRules rules = rules_;
    rules.only = {bisection_.followed};
    rules.thresholds.clear();
    rules.accepted.clear();
    rules.threshold = 100 * (limit - 1);
    rules.explain_seconds = 0;
    rules.last_priority = kLastPriorityOfAStep;
    try {
      return Record(gate_(base, head, rules), "");
    } catch (const Stopped&) {
      throw;
    } catch (const Error& error) {
      bisection_.steps.push_back({FindCommit(git_, head), base, {}, error.what()});
      return std::nullopt;
    }
  }

  // Gates every benchmark that got worse between GOOD and BAD, with new samples. If the followed
  // one got worse here in the same way, it keeps the result and returns true.
  bool Confirm(const std::string& base, const std::string& head) {
    GateResult result = gate_(base, head, rules_);
    const bool confirmed = GotWorse(Followed(result)) &&
                           (Followed(result).verdict == Verdict::kFailed) == follows_failure_;
    Record(result, confirmed ? "confirmed" : "not confirmed");
    if (confirmed) Keep(std::move(result));
    return confirmed;
  }

  // Makes `result` the narrowest range so far.
  void Keep(GateResult result) {
    bisection_.suspects =
        git_.List({"rev-list", result.base_commit->id + ".." + result.head_commit->id}).size();
    narrowest_ = std::move(result);
  }

  // Logs a step, and returns the followed benchmark's change if it has one.
  std::optional<Change> Record(const GateResult& result, const std::string& note) {
    Finding finding = Followed(result);
    if (PassedAsIdentical(result) && finding.verdict == Verdict::kUnchanged)
      finding.time = {Verdict::kUnchanged, {1, 1, 1}};
    BisectionStep& step = bisection_.steps.emplace_back(
        BisectionStep{*result.head_commit, result.base_commit->id, {}, note});
    // A failed run counts as infinitely slow.
    if (follows_failure_ && finding.verdict != Verdict::kMissing) {
      const bool failed = finding.verdict == Verdict::kFailed;
      if (note.empty()) step.note = failed ? finding.note : "it does not fail";
      return failed ? Change{Verdict::kSlower} : Change{Verdict::kUnchanged, {1, 1, 1}};
    }
    if (finding.Changes().empty()) {
      step.note = NameOf(finding.verdict) + ": " + finding.note;
      return std::nullopt;
    }
    step.ratio = finding.Worst().ratio;
    return finding.Worst();
  }

  Finding Followed(const GateResult& result) const {
    const auto finding =
        std::ranges::find(result.findings, bisection_.followed, &Finding::identity);
    return finding != result.findings.end() ? *finding
                                            : Finding{.name = "", .note = "it is not there"};
  }

  // The followed benchmark's threshold as a ratio, such as 1.03.
  double Limit() const { return 1 + Followed(narrowest_).threshold / 100; }

  // Adds advice on the regressions between GOOD and BAD that the narrowest range does not explain.
  void AdviseOnUnexplained() {
    if (rules_.only.empty()) return;
    const std::optional<Estimate> whole = bisection_.steps[0].ratio;
    if (whole && whole->low > Followed(narrowest_).Worst().ratio.high * Limit()) {
      narrowest_.advice.push_back(absl::StrFormat(
          "Between GOOD and BAD the ratio is %.3f, so other commits add to it.", whole->value));
    }
    for (const Finding& finding : narrowest_.findings) {
      if (GotWorse(finding)) rules_.only.erase(finding.identity());
    }
    if (rules_.only.empty()) return;
    const auto label = [](std::string* text, const Identity& one) { *text += one.Label(); };
    narrowest_.advice.push_back("These got worse between GOOD and BAD, but not here: " +
                                Printable(absl::StrJoin(rules_.only, ", ", label), 500) +
                                ". Search for them with --filter.");
  }

  const Git& git_;
  GateRules rules_;
  const GateCommits& gate_;
  Bisection bisection_;
  bool follows_failure_ = false;  // Otherwise the search follows a slowdown.
  GateResult narrowest_;
};

}  // namespace

GateResult Bisect(const Git& git, const std::string& good, const std::string& bad, GateRules rules,
                  const GateCommits& gate) {
  return Bisector(git, std::move(rules), gate).Run(good, bad);
}

}  // namespace algorace
