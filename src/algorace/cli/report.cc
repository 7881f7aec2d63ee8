#include "algorace/cli/commands.h"
#include "algorace/gate/stored.h"
#include "algorace/os/files.h"
#include "algorace/os/terminal.h"
#include "algorace/report/gate_report.h"
#include "algorace/report/results_report.h"

namespace algorace::cli {

int Report(const ReportOptions& options) {
  std::filesystem::path file = options.file;
  if (std::filesystem::is_directory(file)) {
    const bool gated = exists(file / "verdict.json") && !exists(file / "results.json");
    file /= gated ? "verdict.json" : "results.json";
  }
  const std::string text = ReadText(file);
  const std::optional<GateResult> verdict = ParseVerdict(text, file);
  Print(verdict ? DrawVerdict(*verdict, options.format, WantsColour())
                : DrawResults(ParseResults(text, file), options.format, WantsColour()));
  return 0;
}

}  // namespace algorace::cli
