#include "algorace/gate/gate.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_format.h"
#include "algorace/base/names.h"
#include "algorace/base/quote.h"
#include "algorace/gate/explain.h"
#include "algorace/gate/judging.h"
#include "algorace/gate/observer.h"
#include "algorace/gate/retries.h"
#include "algorace/measure/printed.h"
#include "algorace/os/terminal.h"
#include "algorace/subjects/count/callgrind.h"

namespace algorace {
namespace {

// Without --budget, measuring ends after the longest of three times: a fixed minimum, a time per
// subject, and a multiple of the time that the first rounds took.
constexpr double kLeastSeconds = 45;
constexpr double kLeastSecondsWithLinks = 150;  // Links take time, and add to the noise.
constexpr double kSecondsPerSubject = 10;
constexpr double kTimesFirstRounds = 2;

constexpr double kSecondsWorthSaying = 15;  // A longer wait for the first verdicts is announced.
// The priorities of a Request for a subject's trial round, and for the rounds of its first verdict.
constexpr size_t kTrialPriority = 0;
constexpr size_t kFirstRoundsPriority = 1;

// Estimates the wall time that the requested rounds will take. Comparisons whose sides share a core
// run in parallel, one on each core.
double AllSecondsAhead(const std::vector<Comparison>& comparisons, const GateRules& rules) {
  const size_t cores = std::max<size_t>(std::min(rules.cores.size(), comparisons.size()), 1);
  double seconds = 0;
  for (const Comparison& comparison : comparisons) {
    const bool shares = Needs(*comparison.table) == Sharing::kAtOnce;
    seconds += SecondsAhead(comparison) / static_cast<double>(shares ? cores : 1);
  }
  return seconds;
}

// Whether a subject has run on both sides, and so has each row that it prints.
bool RanWell(const SampleTable& table) {
  const auto has_failure = [](const PrintedBenchmark& row) {
    return row.sides[kBase].failure || row.sides[kHead].failure;
  };
  return !table[kBase].failure && !table[kHead].failure &&
         !table[kHead].Of(Metric::kTime).empty() &&
         std::ranges::none_of(ByName(table), has_failure);
}

// Every subject is tried once, then gets its first rounds, and only then does any get more. Returns
// whether the trial showed that the sides are the same, so that nothing more was measured.
bool Measure(std::vector<Comparison>& comparisons, const GateRules& rules, Layouts* layouts,
             Observer* observer) try {
  // The shares of what is left of the progress bar.
  constexpr double kTrialShare = 0.1;
  constexpr double kFirstRoundsShare = 0.6;
  const double start = Now();
  double deadline = start + rules.budget.value_or(INFINITY);
  RunRounds(comparisons,
            {.last_priority = kTrialPriority, .deadline = deadline, .progress_share = kTrialShare});
  if (observer != nullptr &&
      std::ranges::all_of(comparisons, [](const Comparison& one) { return RanWell(*one.table); }) &&
      observer->ShowSameInputs(deadline))
    return true;
  if (const double seconds = AllSecondsAhead(comparisons, rules); seconds >= kSecondsWorthSaying)
    Announce(
        absl::StrFormat("The first pairs of every benchmark will take about %.0f s.", seconds));
  // Within a budget, the quickest go first, so that as many as possible are decided.
  if (rules.budget) std::ranges::stable_sort(comparisons, {}, SecondsAhead);
  RunRounds(comparisons, {kFirstRoundsPriority, deadline, rules.cores, layouts, kFirstRoundsShare});
  if (!rules.budget) {
    const bool relinks = layouts != nullptr && layouts->varied();
    deadline = start + std::max({relinks ? kLeastSecondsWithLinks : kLeastSeconds,
                                 kTimesFirstRounds * (Now() - start),
                                 kSecondsPerSubject * static_cast<double>(comparisons.size())});
  }
  // Each further pair of a harness costs two whole runs of it.
  const auto is_harness = [](const Comparison& comparison) {
    return PrintsRows(*comparison.table);
  };
  if (!rules.budget && std::ranges::all_of(comparisons, is_harness))
    deadline = start + kLeastSeconds;
  RunRounds(comparisons, {rules.last_priority, deadline, rules.cores, layouts});
  return false;
} catch (const Stopped&) {  // What is decided stands.
  return false;
}

// Passes each finding as unchanged, unless its first round has failed it.
void PassUntimed(std::vector<Finding>& findings) {
  for (Finding& finding : findings) {
    if (finding.verdict < Verdict::kInconclusive) continue;
    finding = {.name = finding.name,
               .threshold = finding.threshold,
               .verdict = Verdict::kUnchanged,
               .suite = finding.suite,
               .printed = finding.printed};
  }
}

void SayWhatWasRead(const std::string& command, const SampleTable& table, const GateRules& rules,
                    GateResult& result) {
  result.advice.push_back(absl::StrFormat("The command %s was judged by %s, in %s of runs.",
                                          Quote(command, 200), table[kHead].note,
                                          Plural(table[kHead].printed.size(), "pair")));
  if (rules.metrics.NeedsValgrind())
    result.warnings.push_back("--metric does not apply to the numbers that " + Quote(command, 200) +
                              " prints.");
}

// Says why findings are still inconclusive, and what would help. `spent` and `ahead` are seconds.
void Advise(double spent, double ahead, GateResult& result) {
  constexpr double kBudgetMargin = 1.25;
  // One that could not be measured at all has its own note, and neither piece of advice fits it.
  const auto undecided = [&](const Finding& finding) {
    return ExitStatus(finding) == kInconclusiveStatus &&
           (ahead > 0 || !finding.printed || !finding.Changes().empty());
  };
  if (InterruptGuard::Interrupted()) {
    result.warnings.emplace_back("The run was interrupted.");
  } else if (std::ranges::any_of(result.findings, undecided)) {
    result.advice.push_back(
        ahead > 0
            ? absl::StrFormat("Time ran out after %.3g s. To go on with what is inconclusive, it "
                              "needs about --budget %.0f.",
                              spent, std::ceil(kBudgetMargin * (spent + ahead)))
            : "A larger --budget would not decide what is inconclusive. Try another --metric, a "
              "quieter machine, or a threshold of its own: --threshold 'REGEX=PERCENT'.");
  }
}

}  // namespace

GateResult GateSubjects(const std::vector<NamedSubject>& subjects, size_t total,
                        const GateRules& rules, Layouts* layouts, Observer* observer) {
  if (rules.metrics.NeedsValgrind()) RequireValgrind();
  const double start = Now();
  const double error_rate = kGateErrorRate / static_cast<double>(total);
  std::vector<SampleTable> tables(subjects.size(), SampleTable(2));
  std::vector<Comparison> comparisons;
  for (const NamedSubject& named : subjects) {
    const auto rule = [&](const SampleTable& table) {
      return JudgeSubject(table, named.identity, rules, error_rate).next;
    };
    const std::string label = named.identity.Label();
    comparisons.push_back({label, &tables[comparisons.size()],
                           std::make_shared<Retrying>(named.subject, label), rule});
  }
  GateResult result;
  result.identical = Measure(comparisons, rules, layouts, observer);

  for (size_t i = 0; i < subjects.size(); ++i) {
    const auto absent = [](const Side& side) { return side.failure.kind == Failure::kAbsent; };
    if (subjects[i].doubtful && std::ranges::all_of(tables[i], absent)) continue;
    std::ranges::move(JudgeSubject(tables[i], subjects[i].identity, rules, error_rate).findings,
                      std::back_inserter(result.findings));
    if (PrintsRows(tables[i]) && !result.identical)
      SayWhatWasRead(subjects[i].identity.name, tables[i], rules, result);
    if (const std::string& hint = tables[i][kHead].failure.hint; !hint.empty())
      result.advice.push_back(hint);
  }
  if (result.identical) PassUntimed(result.findings);
  PutWorstFirst(result.findings);
  Advise(Now() - start, AllSecondsAhead(comparisons, rules), result);
  if (layouts != nullptr) layouts->Restore();  // Only the sides as built have line tables.
  ExplainWorst(comparisons, rules, result);
  return result;
}

}  // namespace algorace
