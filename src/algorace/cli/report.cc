#include <utility>

#include "algorace/base/json.h"
#include "algorace/cli/commands.h"
#include "algorace/decide/merge.h"
#include "algorace/decide/verdict_file.h"
#include "algorace/os/files.h"
#include "algorace/os/terminal.h"
#include "algorace/report/gate_report.h"
#include "algorace/report/results_report.h"

namespace algorace::cli {

int Report(const Catalog& /*catalog*/, Arguments& arguments) {
  Names paths;
  std::string format = "text";
  arguments
      .Add("RESULTS", "", paths,
           "A results.json or verdict.json from --out, or its folder; several verdicts become one")
      ->required();
  arguments.Format(format, {"text", "markdown", "csv", "html", "json"});
  arguments.Parse();
  RequireDistinct(paths, "the file");
  std::vector<std::pair<std::string, GateResult>> verdicts;
  for (std::filesystem::path file : paths) {
    if (std::filesystem::is_directory(file)) {
      if (!exists(file / "verdict.json") && !exists(file / "results.json"))
        throw Error(file.string() + " holds neither a verdict.json nor a results.json");
      const bool gated =
          exists(file / "verdict.json") && (paths.size() > 1 || !exists(file / "results.json"));
      file /= gated ? "verdict.json" : "results.json";
    }
    nlohmann::json json = ParseStored(ReadText(file), file);
    if (std::optional<GateResult> verdict = VerdictFrom(json, file)) {
      verdicts.emplace_back(file, std::move(*verdict));
      continue;
    }
    if (paths.size() > 1)
      throw Error(file.string() + " is no verdict, and only verdicts can be merged");
    const Results results = ResultsFrom(std::exchange(json, {}), file);
    Print(DrawResults(results, format, WantsColour()));
    return 0;
  }
  const GateResult& first = verdicts[0].second;
  const bool whole = verdicts.size() == 1 && (first.shards == 0 || first.bisection);
  const GateResult result = whole ? first : Merge(verdicts);
  Print(DrawVerdict(result, format, WantsColour()));
  return CommandStatus(result);
}

}  // namespace algorace::cli
