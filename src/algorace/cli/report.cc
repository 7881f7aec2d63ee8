#include "algorace/cli/commands.h"
#include "algorace/os/files.h"
#include "algorace/os/terminal.h"
#include "algorace/report/results_report.h"

namespace algorace::cli {

int Report(const ReportOptions& options) {
  std::filesystem::path file = options.file;
  if (std::filesystem::is_directory(file)) file /= "results.json";
  Print(DrawResults(ParseResults(ReadText(file), file), options.format, WantsColour()));
  return 0;
}

}  // namespace algorace::cli
