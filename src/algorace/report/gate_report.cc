#include "algorace/report/gate_report.h"

#include <array>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "algorace/base/json.h"

namespace algorace {
namespace {

constexpr size_t kMostUnchangedShown = 20;

const char* Name(Verdict verdict) {
  constexpr std::array kNames = {"failed", "missing",  "skipped", "slower",          "inconclusive",
                                 "faster", "repaired", "new",     "skipped-on-both", "unchanged"};
  return kNames.at(static_cast<size_t>(verdict));
}

std::string Label(const Finding& finding) {
  return absl::StrCat(Name(finding.verdict), finding.accepted ? " (accepted)" : "");
}

std::string Headline(const GateResult& result, int status, double threshold) {
  std::vector<std::string> labels;  // Worst first, as the findings are.
  std::map<std::string, size_t> counts;
  for (const Finding& finding : result.findings) {
    if (counts[Label(finding)]++ == 0) labels.push_back(Label(finding));
  }
  for (std::string& label : labels) label = absl::StrCat(counts[label], " ", label);
  return absl::StrFormat("%s: %s (threshold %g%%)",
                         status == 0   ? "PASS"
                         : status == 1 ? "FAIL"
                                       : "INCONCLUSIVE",
                         absl::StrJoin(labels, ", "), threshold);
}

void AddCells(const std::optional<Change>& change, std::string (*amount)(double),
              std::vector<std::string>& row) {
  if (!change) {
    row.resize(row.size() + 3);
    return;
  }
  const Estimate& ratio = change->ratio;
  row.insert(
      row.end(),
      {amount(change->base) + " → " + amount(change->head), absl::StrFormat("%.3f", ratio.value),
       ratio.bounded() ? absl::StrFormat("%.3f–%.3f", ratio.low, ratio.high) : "unbounded"});
}

Json ToJson(const std::optional<Change>& change) {
  if (!change) return nullptr;
  return {{"base", change->base},     {"head", change->head},       {"ratio", change->ratio.value},
          {"low", change->ratio.low}, {"high", change->ratio.high}, {"samples", change->samples}};
}

}  // namespace

Document GateReport(const GateResult& result, int status, double threshold) {
  Table table{{{"Benchmark"},
               {"Verdict"},
               {"Time", true},
               {"Ratio", true},
               {"Interval", true},
               {"Instructions", true},
               {"Ratio", true},
               {"Range", true},
               {"Note"}}};
  for (const Finding& finding : result.findings) {
    const bool crowded = result.findings.size() > kMostUnchangedShown;
    if (crowded && finding.verdict == Verdict::kUnchanged) continue;
    std::vector<std::string> row = {finding.name, Label(finding)};
    AddCells(finding.time, Duration, row);
    AddCells(finding.instructions, Rounded, row);
    row.push_back(finding.detail);
    table.rows.push_back(row);
  }
  Document document = {Heading{Headline(result, status, threshold), 3}};
  if (!table.rows.empty()) document.emplace_back(table);
  for (const std::string& warning : result.warnings) {
    document.emplace_back(Paragraph{"Warning: " + warning});
  }
  return document;
}

std::string GateJson(const GateResult& result, int status, double threshold) {
  Json benchmarks = Json::array();
  for (const Finding& finding : result.findings) {
    benchmarks.push_back({{"name", finding.name},
                          {"verdict", Name(finding.verdict)},
                          {"accepted", finding.accepted},
                          {"time", ToJson(finding.time)},
                          {"instructions", ToJson(finding.instructions)},
                          {"note", finding.detail}});
  }
  return FormatJson({{"verdict", status == 0   ? "pass"
                                 : status == 1 ? "fail"
                                               : "inconclusive"},
                     {"threshold_percent", threshold},
                     {"benchmarks", benchmarks},
                     {"warnings", result.warnings}});
}

}  // namespace algorace
