#include "algorace/cli/commands.h"
#include "algorace/gate/stored.h"
#include "algorace/os/files.h"
#include "algorace/os/terminal.h"
#include "algorace/report/gate_report.h"
#include "algorace/report/results_report.h"

namespace algorace::cli {

int Report(const Catalog& /*catalog*/, Arguments& arguments) {
  std::string path;
  std::string format = "text";
  arguments.Add("RESULTS", "", path, "A results.json or verdict.json from --out, or its folder")
      .Required();
  arguments.Format(format, {"text", "markdown", "csv", "html"});
  arguments.Parse();

  std::filesystem::path file = path;
  if (std::filesystem::is_directory(file)) {
    const bool gated = exists(file / "verdict.json") && !exists(file / "results.json");
    file /= gated ? "verdict.json" : "results.json";
  }
  const std::string text = ReadText(file);
  const std::optional<GateResult> verdict = ParseVerdict(text, file);
  Print(verdict ? DrawVerdict(*verdict, format, WantsColour())
                : DrawResults(ParseResults(text, file), format, WantsColour()));
  return 0;
}

}  // namespace algorace::cli
