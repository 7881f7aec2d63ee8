// Writes and reads verdict.json, which docs/results-format.md describes.
//
//   const nlohmann::json json = nlohmann::json::parse(FormatVerdict(result));
//   const std::optional<GateResult> again = VerdictFrom(json, "verdict.json");
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "algorace/decide/verdict.h"
#include "nlohmann/json_fwd.hpp"

namespace algorace {

// A verdict's name in files and reports, such as "skipped-on-both".
std::string NameOf(Verdict verdict);

// "pass", "fail" or "inconclusive".
std::string OutcomeOf(const GateResult& result);

std::string FormatVerdict(const GateResult& result);

// Returns nullopt if the JSON is not a verdict. Throws Error, starting with `name`, if it is
// damaged or of an unknown version.
std::optional<GateResult> VerdictFrom(const nlohmann::json& json, const std::string& name);

}  // namespace algorace
