// The gate's findings for people and for programs.
#pragma once

#include <string>

#include "algorace/gate/verdict.h"
#include "algorace/report/document.h"

namespace algorace {

// `status` is the exit status, and `threshold` is in percent.
Document GateReport(const GateResult& result, int status, double threshold);
std::string GateJson(const GateResult& result, int status, double threshold);

}  // namespace algorace
