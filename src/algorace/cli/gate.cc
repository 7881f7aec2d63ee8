#include "algorace/gate/gate.h"

#include <fcntl.h>

#include <filesystem>
#include <optional>

#include "absl/strings/str_format.h"
#include "algorace/base/quote.h"
#include "algorace/cli/commands.h"
#include "algorace/cli/gate_options.h"
#include "algorace/os/files.h"
#include "algorace/os/pattern.h"
#include "algorace/os/terminal.h"
#include "algorace/report/gate_report.h"

namespace algorace::cli {
namespace {

namespace fs = std::filesystem;

// This goes by the content, since on some file systems every file is executable, and a file that
// comes from a CI artifact is not.
bool IsProgram(const std::string& path) {
  if (std::filesystem::is_fifo(path)) return false;
  std::string start(4, '\0');
  FromDescriptor(Open(path, O_RDONLY).get(), path)(start);
  return start == "\177ELF" || start.starts_with("#!");
}

GateResult GateFolders(const GateOptions& options) {
  const auto side = [&](const std::string& folder) {
    if (fs::is_directory(folder))
      return BuildIn(fs::canonical(folder), options.recipe.directory, options.recipe.suites);
    throw Error(
        Quote(folder, 200) +
        " is not a folder. --suite and --command need two folders, or --build and git revisions");
  };
  const Build base = side(options.base);
  const Build head = side(*options.head);
  for (const Suite& suite : head.suites) Open(suite.path, O_RDONLY);
  if (base.suites.size() == 1 && options.rules.commands.empty() && !options.rules.allow_new)
    Open(base.suites[0].path, O_RDONLY);
  return GateBuilds(base, head, options.rules);
}

GateResult GateFiles(const GateOptions& options, const GateRules& rules, bool programs) {
  if (programs != IsProgram(*options.head)) {
    throw Error("BASE and HEAD must be two executables or two JSON files, not one of each");
  }
  if (programs) {
    const auto suite = [&](const std::string& path) {
      Build build = {{options.suite}};
      build.suites[0].path = fs::absolute(path);
      return build;
    };
    return GateBuilds(suite(options.base), suite(*options.head), rules);
  }
  if (rules.metrics.NeedsValgrind() || !options.suite.arguments.empty()) {
    throw Error("instructions, memory and arguments after -- need executables, not JSON files");
  }
  const Recording base = ParseRecording(ReadText(options.base), options.base);
  return GateRecordings(base, ParseRecording(ReadText(*options.head), *options.head), rules);
}

void AddRemedies(const GateOptions& options, GateResult& result) {
  constexpr size_t kMostShown = 20;
  Invocation again = options.invocation;
  if (result.base_commit) again.arguments[0].value = result.base_commit->id;
  result.repeat = {again.Line()};
  const bool by_trailer = result.base_commit && !options.rules.ignore_trailers;
  for (const Finding& finding : result.findings) {
    const std::optional<std::string> text = AcceptanceFor(finding);
    if (!text || result.accept.size() == kMostShown) continue;
    result.accept.push_back(by_trailer ? "Perf-Accept: " + *text : "--accept " + ShellWord(*text));
  }
}

// Returns the exit status.
int DeliverVerdict(const GateOptions& options, GateResult result) {
  result.allow_inconclusive = options.allow_inconclusive;
  options.out->Deliver(DrawVerdict(result, options.format, WantsColour()),
                       {{"verdict.json", DrawVerdict(result, "json")},
                        {"verdict.md", DrawVerdict(result, "markdown")},
                        {"verdict.html", DrawVerdict(result, "html")}});
  return CommandStatus(result);
}

}  // namespace

int Gate(const Catalog& /*catalog*/, Arguments& arguments) {
  GateOptions options;
  arguments.Add("BASE", "", options.base, "The old revision, folder, executable or JSON results")
      ->required();
  arguments.Add("HEAD", "", options.head,
                "The new one (with --build, by default the working tree)");
  options.Parse(arguments);
  const bool builds = !options.recipe.command.empty();
  const GateRules& rules = options.rules;
  if (!builds && !options.head) {
    throw Error("HEAD is required, unless --build makes BASE a git revision");
  }
  const bool in_folders = !options.recipe.suites.empty() || !rules.commands.empty();
  if (!in_folders && fs::is_directory(options.base))
    throw Error(Quote(options.base, 200) +
                " is a folder, so say what to time there: --command or --suite");
  const bool runs = in_folders || IsProgram(options.base);
  std::optional<InterruptGuard> guard;  // So that an interrupted run prints what it has.
  if (runs) guard.emplace();
  GateResult result = builds ? GateRevisions(options.base, options.head, options.recipe, rules)
                      : in_folders ? GateFolders(options)
                                   : GateFiles(options, rules, runs);
  result.base = options.base;
  result.head = options.head.value_or("the working tree");
  if (ExitStatus(result) == 1) AddRemedies(options, result);
  return DeliverVerdict(options, result);
}

int Bisect(const Catalog& /*catalog*/, Arguments& arguments) {
  GateOptions options;
  arguments.Add("GOOD", "", options.base, "A revision that is still fast")->required();
  arguments.Add("BAD", "", options.head, "A later one that is slower, or fails (default HEAD)");
  options.Parse(arguments);
  if (options.recipe.command.empty()) throw Error("--build is required");
  const InterruptGuard guard;
  return DeliverVerdict(options, BisectRevisions(options.base, options.head.value_or("HEAD"),
                                                 options.recipe, options.rules));
}

}  // namespace algorace::cli
