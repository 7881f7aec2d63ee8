// Turns the samples of one subject into findings, and applies the acceptances. A benchmark or a
// command gives one finding, and a command that times itself gives one for each row that it prints.
//
//   const Judgement judgement = JudgeSubject(table, {"BM_Parse"}, rules, error_rate);
//   if (judgement.next) TakeRounds(*judgement.next);
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "algorace/decide/rules.h"
#include "algorace/measure/rounds.h"

namespace algorace {

struct Judgement {
  std::vector<Finding> findings{};
  std::optional<Request> next{};  // The rounds that could still change any of them.
};

// `error_rate` is the subject's share of the chance of a false alarm. Its rows divide that equally.
Judgement JudgeSubject(const SampleTable& table, const Identity& identity, const GateRules& rules,
                       double error_rate);

// Whether the subject is judged by the rows that it prints. A command that fails is judged as a
// whole.
inline bool PrintsRows(const SampleTable& table) {
  return !table[kHead].printed.empty() && !table[kHead].failure;
}

// Whether the filter selects a row of this command, or did so before the change altered it.
bool IsRowWanted(const std::string& name, const std::string& command, const GateRules& rules);

}  // namespace algorace
