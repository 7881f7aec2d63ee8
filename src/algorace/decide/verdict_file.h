// verdict.json; docs/results-format.md describes it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "algorace/decide/verdict.h"
#include "nlohmann/json_fwd.hpp"

namespace algorace {

std::string NameOf(Verdict verdict);

// "pass", "fail" or "inconclusive".
std::string OutcomeOf(const GateResult& result);

std::string FormatVerdict(const GateResult& result);

// Nothing, if it is some other JSON. Throws Error, starting with `name`, if it is damaged or
// of an unknown version.
std::optional<GateResult> VerdictFrom(const nlohmann::json& json, const std::string& name);

}  // namespace algorace
