#include "algorace/gate/gate.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <tuple>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "algorace/base/quote.h"
#include "algorace/cli/commands.h"
#include "algorace/os/files.h"
#include "algorace/os/pattern.h"
#include "algorace/os/terminal.h"
#include "algorace/report/gate_report.h"

namespace algorace::cli {
namespace {

GateRules Rules(const GateOptions& options) {
  GateRules rules{.filter = options.filter,
                  .limit = 1 + options.threshold / 100,
                  .by_time = options.metric != "instructions",
                  .by_instructions = options.metric != "time",
                  .budget = options.budget};
  const Names parts = absl::StrSplit(options.shard, '/');
  if (parts.size() != 2 || !absl::SimpleAtoi(parts[0], &rules.shard) ||
      !absl::SimpleAtoi(parts[1], &rules.shards) || rules.shard < 1 || rules.shard > rules.shards) {
    throw Error("--shard is " + Quote(options.shard) + "; expected I/N with I from 1 to N");
  }
  const Filter well_formed(options.filter);
  return rules;
}

// By content: on some file systems every file may be executed, and artifacts lose that right.
bool IsProgram(const std::string& path) {
  if (std::filesystem::is_fifo(path)) return false;
  std::string start(4, '\0');
  FromDescriptor(Open(path, O_RDONLY).get(), path)(start);
  return start == "\177ELF" || start.starts_with("#!");
}

GateResult Measure(const GateOptions& options) {
  const GateRules rules = Rules(options);
  const bool programs = IsProgram(options.base);
  if (programs != IsProgram(options.head)) {
    throw Error("BASE and HEAD must be two executables or two JSON files, not one of each");
  }
  if (programs) {
    const auto suite = [&](const std::string& path) {
      return Suite{std::filesystem::absolute(path), options.arguments, options.timeout};
    };
    return GateExecutables(suite(options.base), suite(options.head), rules);
  }
  if (rules.by_instructions || !options.arguments.empty()) {
    throw Error("instruction counts and arguments after -- need executables, not JSON files");
  }
  const Recording base = ParseRecording(ReadText(options.base), options.base);
  return GateRecordings(base, ParseRecording(ReadText(options.head), options.head), rules);
}

auto Severity(const Finding& finding) {
  const double ratio = std::max(finding.time.value_or(Change{}).ratio.value,
                                finding.instructions.value_or(Change{}).ratio.value);
  return std::tuple(finding.verdict, finding.accepted, -ratio);
}

}  // namespace

int Gate(const GateOptions& options) {
  if (std::ranges::count(options.accepted, "") > 0) {
    throw Error("--accept is empty, which would excuse everything; write . to mean that");
  }
  const std::vector<Pattern> accepted(options.accepted.begin(), options.accepted.end());
  GateResult result = Measure(options);

  int status = 0;
  for (Finding& finding : result.findings) {
    const auto matches = [&](const Pattern& pattern) { return pattern.FoundIn(finding.name); };
    finding.accepted = IsExcusable(finding.verdict) && std::ranges::any_of(accepted, matches);
    if (status != 1 && ExitStatus(finding) != 0) status = ExitStatus(finding);
  }
  std::ranges::stable_sort(result.findings, {}, Severity);

  if (options.format == "json") {
    Print(GateJson(result, status, options.threshold));
  } else {
    const Document report = GateReport(result, status, options.threshold);
    Print(options.format == "text" ? ToText(report, WantsColour()) : ToMarkdown(report));
  }
  return status == 3 && options.allow_inconclusive ? 0 : status;
}

}  // namespace algorace::cli
