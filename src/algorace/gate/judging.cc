#include "algorace/gate/judging.h"

#include <algorithm>

#include "algorace/base/names.h"
#include "algorace/decide/decision.h"
#include "algorace/decide/printed.h"

namespace algorace {
namespace {

// Calls `decide` with the blank finding, and applies the acceptance that matches, if any. One with
// a bound, such as "up to 15%", needs a second test with that bound as the threshold. Rounds go on
// until both tests are decided.
Decision DecideAndExcuse(const GateRules& rules, Finding blank, const auto& decide) {
  Decision decision = decide(blank);
  const Acceptance* acceptance = AcceptanceOf(rules.accepted, decision.finding);
  if (acceptance == nullptr || !acceptance->bounded() || decision.finding.Changes().empty())
    return {Excused(std::move(decision.finding), acceptance), decision.next};
  blank.threshold = acceptance->percent;
  const Decision at_bound = decide(blank);
  return {Excused(std::move(decision.finding), acceptance, at_bound.finding.verdict),
          decision.next ? decision.next : at_bound.next};
}

Judgement JudgeRows(const SampleTable& table, const std::string& command, const GateRules& rules,
                    double error_rate) {
  const std::vector<PrintedBenchmark> rows = ByName(table);
  const std::vector<Finding> blanks = rules.FindingsOnRows(command, NamesOf(rows));
  const auto is_wanted = [&](const PrintedBenchmark& row) {
    return IsRowWanted(row.name, command, rules) &&
           (rules.only.empty() || rules.only.contains({row.name, command}));
  };
  const auto wanted = static_cast<double>(std::ranges::count_if(rows, is_wanted));
  Judgement judgement;
  const Filter filter(rules.filter);
  for (size_t i = 0; i < rows.size(); ++i) {
    const PrintedBenchmark& row = rows[i];
    if (!is_wanted(row)) continue;
    Decision decision = DecideAndExcuse(rules, blanks[i], [&](Finding blank) -> Decision {
      if (!filter.Selects(row.name, command)) return {DroppedFromSettings(std::move(blank))};
      return DecidePrinted(row, error_rate / wanted, blank);
    });
    if (table[kBase].failure)
      decision.finding.Note("BASE ran at first, but then " + Summary(table[kBase].failure));
    judgement.findings.push_back(std::move(decision.finding));
    if (decision.next && (!judgement.next || decision.next->priority > judgement.next->priority))
      judgement.next = decision.next;
  }
  // If the change only altered how the rows are printed, they would all pass as new.
  if (table[kBase].printed[0].empty() && !rules.allow_new) {
    Finding finding = rules.FindingOn({command});
    finding.Note("BASE prints none of " + table[kHead].note +
                 "; if the change adds them, give --allow-new");
    judgement.findings.push_back(Excused(finding, AcceptanceOf(rules.accepted, finding)));
  }
  if (table[kBase].failure) judgement.next.reset();
  if (judgement.next) judgement.next->seconds_ahead *= table[kHead].Of(Metric::kRoundSeconds)[0];
  return judgement;
}

}  // namespace

Judgement JudgeSubject(const SampleTable& table, const Identity& identity, const GateRules& rules,
                       double error_rate) {
  if (PrintsRows(table)) return JudgeRows(table, identity.name, rules, error_rate);
  Decision decision = DecideAndExcuse(rules, rules.FindingOn(identity), [&](const Finding& blank) {
    return Decide(table, rules.metrics, error_rate, blank);
  });
  Judgement judgement = {.next = decision.next};
  judgement.findings.push_back(std::move(decision.finding));
  return judgement;
}

bool IsRowWanted(const std::string& name, const std::string& command, const GateRules& rules) {
  return rules.filter.empty() || Filter(rules.filter).Selects(name, command) ||
         (rules.filter_of_base && Filter(*rules.filter_of_base).Selects(name, command));
}

}  // namespace algorace
