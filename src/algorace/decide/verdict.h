// What the gate can find, and what that means for the build.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "algorace/git/git.h"
#include "algorace/measure/intervals.h"
#include "algorace/measure/paired.h"
#include "algorace/measure/samples.h"
#include "algorace/os/machine.h"

namespace algorace {

// The chance that a whole run raises a false alarm.
inline constexpr double kGateErrorRate = 0.01;

// The two sides of a gate's table.
inline constexpr size_t kBase = 0;
inline constexpr size_t kHead = 1;
inline constexpr std::array kSideNames = {"BASE", "HEAD"};

// From worst to best.
enum class Verdict {
  kFailed,
  kMissing,
  kSkipped,
  kSlower,
  kHeavier,
  kInconclusive,
  kFaster,
  kLighter,
  kRepaired,
  kNew,
  kSkippedOnBoth,
  kUnchanged,
};

// What one metric of one benchmark is judged by.
struct Criteria {
  double limit = 1.03;       // The largest ratio that passes.
  double error_rate = 0.01;  // Its share of the chance of a false alarm.
};

// One metric's part of a gate's table.
PairedSamples PairsOf(const SampleTable& table, Metric metric, Stage stage = Stage::kShort);

// One metric of one benchmark.
struct Change {
  Verdict verdict = Verdict::kInconclusive;
  Estimate ratio{std::numeric_limits<double>::infinity()};  // HEAD over BASE, which may have none.
  double base = 0;                                          // BASE's median.
  double head = 0;       // That times the ratio. HEAD's own median would also hold the drift.
  uint64_t samples = 0;  // Per side, behind the ratio.
  PairedSamples raw{};
  PairedSamples
      raw_full_length{};  // Of a time, `raw` has the short rounds, and these the other stages.
  PairedSamples raw_whole_suite{};
  PairedSamples raw_relinked{};  // Only the files of release 1.0 have these.
};

// Per iteration.
struct Counted {
  std::string name{};
  double base = 0;
  double head = 0;
};

// What Callgrind saw of a slowdown.
struct Explanation {
  double iterations = 0;  // Of HEAD. With none, counting failed.
  Counted instructions{};
  Counted allocations{};
  std::vector<Counted> functions{};  // Those whose instructions changed most.
  std::string note{};
};

// Suites may have benchmarks of the same name. A command has no suite.
struct Identity {
  auto operator<=>(const Identity&) const = default;
  std::string Label() const { return suite.empty() ? name : name + " in " + suite; }

  std::string name{};
  std::string suite{};
};

struct Finding {
  Identity identity() const { return {name, suite}; }
  void Note(const std::string& more) { note += (note.empty() || more.empty() ? "" : "; ") + more; }

  std::vector<const Change*> Changes() const;

  // The one with the worst verdict. There has to be one.
  const Change& Worst() const;

  std::string name;
  double threshold = 3;  // In percent.
  Verdict verdict = Verdict::kInconclusive;
  bool accepted = false;
  std::optional<Change> time{};          // Nanoseconds per iteration.
  std::optional<Change> instructions{};  // These two are per iteration too.
  std::optional<Change> allocations{};
  std::optional<Change> peak_bytes{};
  std::optional<Change> real_time{};  // If it asks for CPU time, but waits or uses threads.
  std::optional<Explanation> explanation{};
  std::string note{};
  std::string suite{};
  std::optional<Commit> accepted_by{};  // Unless --accept did.
  bool base_failed = false;             // This is not stored.
};

// One commit that a bisection tried.
struct BisectionStep {
  Commit commit{};
  std::string against{};            // A commit's id.
  std::optional<Estimate> ratio{};  // Or else the note says why there is none.
  std::string note{};
};

// How a bisection came to the two commits that its verdict is on.
struct Bisection {
  Identity followed{};    // If any benchmark got slower, or began to fail.
  bool named = false;     // Whether the later commit is the one to blame.
  uint64_t suspects = 0;  // How many commits the later one has that the earlier lacks.
  std::vector<BisectionStep> steps{};
};

struct GateResult {
  double threshold = 3;             // In percent, for benchmarks without one of their own.
  std::vector<Finding> findings{};  // Worst first.
  std::vector<std::string> warnings{};
  std::vector<std::string> advice{};  // How to decide the inconclusive.
  std::string base{};                 // What the user called the two sides.
  std::string head{};
  std::optional<Commit> base_commit{};
  std::optional<Commit> head_commit{};
  Machine machine{};
  std::optional<Bisection> bisection{};
  bool identical = false;  // The executables and their libraries, byte for byte.
  bool all_new = false;    // BASE has nothing to compare with yet, and that is allowed.
  uint64_t shard = 0;      // Both are 0 for a whole run.
  uint64_t shards = 0;
  std::string
      shard_set{};  // A checksum of what was split. Only shards with the same belong together.
  bool allow_inconclusive = false;
  bool unobserved = false;            // Whether the files that the sides ran are unknown.
  uint64_t links = 0;                 // How many shuffled links of each side were timed.
  std::vector<std::string> repeat{};  // After a failure: the commands that give it again,
  std::vector<std::string> accept{};  // and the trailers or flags that would excuse it.
};

Verdict Judge(const Estimate& ratio, double limit);

// A change that rests on these samples, with the verdict that its interval gives.
Change MakeChange(const PairedSamples& samples, const Estimate& ratio, double limit);

// A finding's verdict, with what is to be said about it.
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

// Whether it got slower or heavier, and that is not accepted.
bool Regressed(const Finding& finding);

// Whether identical sides passed without being run.
bool PassedUnseen(const GateResult& result);

bool ComparedAnything(const GateResult& result);

// 1 if the gate fails, 3 if it cannot rule out a regression, else 0.
int ExitStatus(const Finding& finding);
int ExitStatus(const GateResult& result);

// What `gate` or `bisect` exits with, and so `report` too. This heeds --allow-inconclusive.
int CommandStatus(const GateResult& result);

}  // namespace algorace
