// The verdicts of a gate, and the exit status that follows from them. A GateResult has a Finding
// for each benchmark, and a Finding has a Change for each metric.
//
//   const PairedSamples times = PairsOf(table, Metric::kTime);
//   const Change change = MakeChange(times, times.Interval(0.01), /*limit=*/1.03);
//   if (change.verdict == Verdict::kSlower) Show(change.ratio.value);
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "algorace/git/git.h"
#include "algorace/measure/intervals.h"
#include "algorace/measure/paired.h"
#include "algorace/measure/samples.h"
#include "algorace/os/machine.h"
#include "algorace/os/pattern.h"
#include "algorace/why/profile.h"

namespace algorace {

// The chance that a whole run raises a false alarm.
inline constexpr double kGateErrorRate = 0.01;

// The two sides of a gate's table.
inline constexpr size_t kBase = 0;
inline constexpr size_t kHead = 1;
inline constexpr std::array kSideNames = {"BASE", "HEAD"};

// The order is from worst to best, and the code relies on it. Those before kInconclusive fail the
// gate, and those after it pass.
enum class Verdict {
  kFailed,   // HEAD could not run it.
  kMissing,  // BASE has it, and HEAD does not.
  kSkipped,  // HEAD skipped it, and BASE did not.
  kSlower,
  kHeavier,  // It allocates more often, has a higher peak of memory, or prints a higher count.
  kInconclusive,
  kFaster,
  kLighter,
  kRepaired,  // It failed or was skipped in BASE, and runs in HEAD.
  kNew,
  kSkippedOnBoth,
  kUnchanged,
};

// What one metric of one benchmark is judged by.
struct Criteria {
  double limit = 1.03;       // The largest ratio that passes.
  double error_rate = 0.01;  // Its share of the chance of a false alarm.
};

// BASE's and HEAD's samples of one metric.
PairedSamples PairsOf(const SampleTable& table, Metric metric, Stage stage = Stage::kShort);

// How one metric of one benchmark differs between BASE and HEAD.
struct Change {
  Verdict verdict = Verdict::kInconclusive;
  // HEAD over BASE. It is infinite if BASE's amount is zero, as with no allocations.
  Estimate ratio{std::numeric_limits<double>::infinity()};
  double base = 0;  // BASE's median.
  // For a time, this is `base` times the ratio, since HEAD's own median would include the drift.
  double head = 0;
  uint64_t samples = 0;  // How many samples per side the ratio rests on.
  // For a time, `raw` holds the short rounds, and the members after it hold the other stages.
  PairedSamples raw{};
  PairedSamples raw_full_length{};
  PairedSamples raw_whole_suite{};
  PairedSamples raw_relinked{};  // Only the files of release 1.0 have these.
};

// An amount per iteration, on both sides. The members after `head` are for a function.
struct Counted {
  std::string name{};
  double base = 0;
  double head = 0;
  std::string place{};                 // The FILE:LINE in it whose cost changed most.
  std::vector<std::string> callers{};  // The nearest first.
  bool edited = false;                 // Whether its source differs between the sides.
};

// What profiles of the two sides show about the cause of a slowdown.
struct Explanation {
  double iterations = 0;  // How many of HEAD's iterations were counted, or 0 if counting failed.
  Counted instructions{};
  Counted allocations{};
  // The project's own functions whose instructions changed most, with those of the library code
  // that they call.
  std::vector<Counted> functions{};
  std::string note{};  // Why counting failed, or why the counts may not be of what was timed.
  // Like `functions`, in sampled nanoseconds. It is used if instructions are not the cause.
  std::vector<Counted> timed_functions{};
  std::optional<Cause> cause{};     // If it got slower by the clock.
  std::vector<Profile> profiles{};  // BASE's and HEAD's.
};

// Identifies a benchmark, since different suites may use the same name. A command has no suite,
// and a row that it prints has the command as its suite.
struct Identity {
  auto operator<=>(const Identity&) const = default;
  std::string Label() const { return suite.empty() ? name : name + " in " + suite; }

  std::string name{};
  std::string suite{};
};

// The verdict on one benchmark or command, with the evidence for it.
struct Finding {
  Identity identity() const { return {name, suite}; }
  void Note(const std::string& more) { note += (note.empty() || more.empty() ? "" : "; ") + more; }

  bool Matches(const Pattern& pattern) const {
    return pattern.FoundIn(name) || inherited.contains(pattern.expression());
  }

  // The changes of all the metrics that were measured.
  std::vector<const Change*> Changes() const;

  // The change with the worst verdict. Changes() must not be empty.
  const Change& Worst() const;
  // The change of its time, on the wall clock if that got slower. It is null if no time did.
  const Change* Slowdown() const;

  std::string name;
  double threshold = 3;  // In percent.
  Verdict verdict = Verdict::kInconclusive;
  bool accepted = false;
  std::optional<Change> time{};          // Nanoseconds per iteration.
  std::optional<Change> instructions{};  // Per iteration.
  std::optional<Change> allocations{};   // Per iteration.
  std::optional<Change> peak_bytes{};
  std::optional<Change> real_time{};  // If it asks for CPU time, but waits or uses threads.
  std::optional<Explanation> explanation{};
  std::string note{};
  std::string suite{};
  bool printed = false;           // Whether it is a row in the output of the command in `suite`.
  std::optional<Change> value{};  // A printed number that is no time.
  std::string unit{};             // That of `value`, or what a printed time is per.
  bool higher_is_better = false;  // If so, the ratio of `value` is BASE over HEAD.
  std::optional<Commit> accepted_by{};  // Empty if it was accepted by --accept.
  // The rest is not stored.
  bool base_failed = false;
  // For a row, the patterns that are meant for its whole command.
  std::set<std::string> inherited{};
};

// One commit that a bisection tried.
struct BisectionStep {
  Commit commit{};
  std::string against{};            // The id of the commit that it was compared with.
  std::optional<Estimate> ratio{};  // If there is none, the note says why.
  std::string note{};
};

// How a bisection came to the two commits that its verdict is on.
struct Bisection {
  Identity followed{};    // The benchmark that got slower or began to fail, if any.
  bool named = false;     // Whether the later commit is the one to blame.
  uint64_t suspects = 0;  // How many commits the later one has that the earlier lacks.
  std::vector<BisectionStep> steps{};
};

struct GateResult {
  double threshold = 3;             // In percent, for benchmarks without one of their own.
  std::vector<Finding> findings{};  // Worst first.
  std::vector<std::string> warnings{};
  std::vector<std::string> advice{};  // How to resolve the inconclusive findings.
  std::string base{};                 // What the user called the two sides.
  std::string head{};
  std::optional<Commit> base_commit{};
  std::optional<Commit> head_commit{};
  Machine machine{};
  std::optional<Bisection> bisection{};
  bool identical = false;  // What the sides ran is byte for byte the same.
  bool all_new = false;    // BASE has nothing to compare with yet, and that is allowed.
  uint64_t shard = 0;      // This is shard `shard` of `shards`. Both are 0 for a whole run.
  uint64_t shards = 0;
  // A checksum of the run that was split. Shards belong together only if theirs are equal.
  std::string shard_set{};
  bool allow_inconclusive = false;
  bool unobserved = false;            // Whether the files that the sides ran are unknown.
  uint64_t links = 0;                 // How many shuffled links of each side were timed.
  std::vector<std::string> repeat{};  // After a failure, the commands that reproduce it.
  std::vector<std::string> accept{};  // The trailers or flags that would excuse that failure.
};

// A ratio is slower if its whole interval is above the limit, and inconclusive if the interval
// contains the limit. It is faster if the interval is below 1 and the estimate is below 1 / limit.
Verdict Judge(const Estimate& ratio, double limit);

// A change that rests on these samples, with the verdict that its interval gives.
Change MakeChange(const PairedSamples& samples, const Estimate& ratio, double limit);

// A verdict, with a note that explains it.
struct NotedVerdict {
  Verdict verdict = Verdict::kInconclusive;
  std::string note{};
};

// The verdict on a benchmark that both sides ran, which is that of its worst metric.
NotedVerdict JudgeChanges(const Finding& finding);

// Whether both sides gave SkipWithError the same message, which is how Google Benchmark 1.7 skips.
bool SkippedAlike(const Failure& base, const Failure& head);

// The finding on a benchmark that did not run on both sides. `blank` has its name and threshold.
Finding WithoutComparison(Finding blank, const Failure& base, const Failure& head);

// The finding on a benchmark that the change takes off the list in the settings file.
Finding DroppedFromSettings(Finding blank);

// Whether it got slower or heavier, and that is not accepted.
bool Regressed(const Finding& finding);

// Whether the sides were byte for byte identical, and passed without being timed.
bool PassedAsIdentical(const GateResult& result);

bool ComparedAnything(const GateResult& result);

inline constexpr int kInconclusiveStatus = 3;

// Returns 1 if the gate fails, kInconclusiveStatus if it cannot rule out a regression, and else 0.
int ExitStatus(const Finding& finding);
int ExitStatus(const GateResult& result);

// What `gate` or `bisect` exits with, and so `report` too. This heeds --allow-inconclusive.
int CommandStatus(const GateResult& result);

}  // namespace algorace
