#include "algorace/gate/gate.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_format.h"
#include "algorace/gate/decision.h"
#include "algorace/gate/explain.h"
#include "algorace/gate/retries.h"
#include "algorace/suite/callgrind.h"

namespace algorace {
namespace {

// Without a budget, what the first rounds leave open may go on for the longest of these.
constexpr double kLeastSeconds = 45;
constexpr double kLeastSecondsWithLinks = 150;  // Links take time, and add to the noise.
constexpr double kSecondsPerSubject = 10;
constexpr double kTimesFirstRounds = 2;

double AllSecondsAhead(const std::vector<Comparison>& comparisons, const GateRules& rules) {
  const size_t cores = std::max<size_t>(std::min(rules.cores.size(), comparisons.size()), 1);
  double seconds = 0;
  for (const Comparison& comparison : comparisons) {
    const bool shares = Needs(*comparison.table) == Sharing::kAtOnce;
    seconds += SecondsAhead(comparison) / static_cast<double>(shares ? cores : 1);
  }
  return seconds;
}

// Every subject is tried once, then gets its first rounds, and only then does any get more.
void Measure(std::vector<Comparison>& comparisons, const GateRules& rules,
             const GateListener& listener, Layouts* layouts) try {
  const double start = Now();
  double deadline = start + rules.budget.value_or(INFINITY);
  RunRounds(comparisons, listener.progress, {0, deadline});
  listener.forecast(AllSecondsAhead(comparisons, rules));
  // Within a budget, the quickest go first, so that as many as possible are decided.
  if (rules.budget) std::ranges::stable_sort(comparisons, {}, SecondsAhead);
  RunRounds(comparisons, listener.progress, {1, deadline, rules.cores, layouts});
  if (!rules.budget) {
    const bool relinks = layouts != nullptr && layouts->varied();
    deadline = start + std::max({relinks ? kLeastSecondsWithLinks : kLeastSeconds,
                                 kTimesFirstRounds * (Now() - start),
                                 kSecondsPerSubject * static_cast<double>(comparisons.size())});
  }
  RunRounds(comparisons, listener.progress, {rules.last_priority, deadline, rules.cores, layouts});
} catch (const Stopped&) {  // What is decided stands.
}

// Rounds go on until the bound of an acceptance is decided too.
std::optional<Request> DecideAndExcuse(const SampleTable& table, const GateRules& rules,
                                       double error_rate, Finding& finding) {
  Finding at_bound = finding;
  std::optional<Request> next = Decide(table, rules.metrics, error_rate, finding);
  Excuse(rules.accepted, finding, [&](double percent) {
    at_bound.threshold = percent;
    const std::optional<Request> more = Decide(table, rules.metrics, error_rate, at_bound);
    if (!next) next = more;
    return at_bound.verdict;
  });
  return next;
}

void Advise(double spent, double ahead, GateResult& result) {
  const auto undecided = [](const Finding& finding) { return ExitStatus(finding) == 3; };
  if (InterruptGuard::Interrupted()) {
    result.warnings.emplace_back("The run was interrupted.");
  } else if (std::ranges::any_of(result.findings, undecided)) {
    result.advice.push_back(
        ahead > 0
            ? absl::StrFormat("Time ran out after %.3g s. To go on with what is inconclusive, it "
                              "needs about --budget %.0f.",
                              spent, std::ceil(1.25 * (spent + ahead)))
            : "A larger --budget would not decide what is inconclusive. Try another --metric, a "
              "quieter machine, or a threshold of its own: --threshold 'REGEX=PERCENT'.");
  }
}

}  // namespace

GateResult GateSubjects(const std::vector<Subject>& subjects, size_t total, const GateRules& rules,
                        const GateListener& listener, Layouts* layouts) {
  if (rules.metrics.NeedsValgrind()) RequireValgrind();
  const double start = Now();
  const double error_rate = kGateErrorRate / static_cast<double>(total);
  std::vector<SampleTable> tables(subjects.size(), SampleTable(2));
  std::vector<Comparison> comparisons;
  for (const Subject& subject : subjects) {
    const auto rule = [&, blank = rules.FindingOn(subject.identity)](const SampleTable& table) {
      Finding so_far = blank;
      return DecideAndExcuse(table, rules, error_rate, so_far);
    };
    const std::string label = subject.identity.Label();
    comparisons.push_back(
        {label, &tables[comparisons.size()], WithRetries(subject.sampler, label), rule});
  }
  Measure(comparisons, rules, listener, layouts);

  GateResult result;
  for (size_t i = 0; i < subjects.size(); ++i) {
    const auto absent = [](const Side& side) { return side.failure.kind == Failure::kAbsent; };
    if (subjects[i].doubtful && std::ranges::all_of(tables[i], absent)) continue;
    result.findings.push_back(rules.FindingOn(subjects[i].identity));
    DecideAndExcuse(tables[i], rules, error_rate, result.findings.back());
    if (const std::string& hint = tables[i][kHead].failure.hint; !hint.empty())
      result.advice.push_back(hint);
  }
  PutWorstFirst(result.findings);
  Advise(Now() - start, AllSecondsAhead(comparisons, rules), result);
  ExplainWorst(comparisons, rules.explain_seconds, listener.progress, result);
  return result;
}

}  // namespace algorace
