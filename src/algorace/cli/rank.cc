#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "algorace/base/names.h"
#include "algorace/cli/commands.h"
#include "algorace/cli/compare.h"
#include "algorace/cli/sizes.h"
#include "algorace/rank/commands.h"
#include "algorace/rank/families.h"
#include "algorace/subjects/count/callgrind.h"

namespace algorace::cli {

int Rank(const Catalog& /*catalog*/, Arguments& arguments) {
  Suite suite;
  std::string filter;
  std::optional<std::string> group;
  Names commands;
  Names sizes;
  CommandRules rules;
  RosterRules measuring;
  std::optional<std::string> out;
  arguments.Add("SUITE", "", suite.path,
                "A Google Benchmark executable, whose families are the variants");
  arguments.Add("--filter", "REGEX", filter, "Rank only the matching benchmarks");
  arguments.Add("--group", "REGEX", group,
                "Rank apart the benchmarks in whose names it matches different text");
  arguments.Add("--command", "COMMAND", commands, "Or a shell command to rank; give it for each")
      ->excludes("SUITE");
  arguments.Reading(rules.read, measuring.rows.higher_is_better);
  arguments.get_option("--read")->needs("--command");
  arguments.get_option("--higher-is-better")->needs("--command");
  arguments.Add("--size", "RANGE", sizes, "The values of {size}, such as 1000 or 16..1M")
      ->needs("--command");
  arguments.Add("--prepare", "COMMAND", rules.prepare, "Runs untimed before each run of a command")
      ->needs("--command");
  arguments
      .add_flag("--same-output", rules.same_output,
                "Fail a command whose output differs from the first one's")
      ->needs("--command")
      ->excludes("--read");
  arguments.Unrepeated(
      arguments.Add("--baseline", "NAME", measuring.baseline, "Give speed-ups over this variant"));
  arguments.Metric(measuring.metrics);
  arguments.Why(measuring.why);
  arguments.add_flag("--growth", measuring.growth,
                     "Find each one's order of growth by counting instructions; needs Valgrind");
  arguments.AddReader(
      "--at-most", "ORDER", "Fail what grows faster than this, such as 'n log n'; implies --growth",
      /*many=*/false,
      [&](const std::string& text) { measuring.at_most = ReadDeclared(text, {"n"}).usual; });
  arguments.Unrepeated(arguments.Add("--budget", "SECONDS", measuring.budget,
                                     "Stop measuring after this long", kSeconds));
  arguments.Timeout(suite.timeout);
  arguments.MemoryLimit(suite.most_bytes);
  arguments.Out(out,
                "Also write results.json, report.html and, with --growth or --why, note.md there");
  measuring.invocation = arguments.Parse(&suite.arguments);

  measuring.growth |= measuring.at_most.has_value();
  // A limit is judged by counts alone, so nothing is timed unless that is asked for.
  if (measuring.at_most && arguments.get_option("--metric")->empty())
    measuring.metrics = {.time = false, .instructions = true};
  measuring.metrics.time |= measuring.why;
  rules.timeout = suite.timeout;
  rules.most_bytes = suite.most_bytes;
  RequireDistinct(commands, "--command");
  const auto sized = [](const std::string& text) { return absl::StrContains(text, "{size}"); };
  if (sizes.empty() == (sized(rules.prepare) || std::ranges::any_of(commands, sized)))
    throw Error(sizes.empty() ? "{size} needs --size"
                              : "--size needs {size} in a command or in --prepare");
  if (measuring.metrics.NeedsValgrind() || measuring.growth) RequireValgrind();
  std::vector<Roster> rosters;
  if (!suite.path.empty()) {
    suite.path = std::filesystem::absolute(suite.path).lexically_normal();
    rosters = RostersOfSuite(suite, filter, group ? std::optional(Pattern(*group)) : std::nullopt,
                             measuring.budget);
  } else if (commands.empty() || !suite.arguments.empty()) {
    throw Error("expected a SUITE, or --command for each command (see --help)");
  } else {
    measuring.rows.filter = filter;
    if (group) measuring.rows.group.emplace(*group);
    rosters = {RosterOfCommands(
        commands, measuring.growth ? ParseDoublingSizes(sizes) : ParseSizes(sizes), rules)};
  }

  const auto run = [&] { return RunRosters(rosters, measuring); };
  const bool has_note = measuring.growth || measuring.why;
  return RunSchedule({{run}, {}, has_note ? measuring.invocation.typed : ""}, 1, out);
}

}  // namespace algorace::cli
