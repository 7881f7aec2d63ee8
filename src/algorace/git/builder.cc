#include "algorace/git/builder.h"

#include <fcntl.h>

#include <fstream>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "algorace/base/quote.h"
#include "algorace/git/checkout.h"
#include "algorace/os/terminal.h"

namespace algorace {
namespace {

namespace fs = std::filesystem;

constexpr size_t kLogLinesShown = 30;

std::deque<std::string> EndOfLog(const fs::path& log) {
  std::deque<std::string> lines;
  std::ifstream file(log);
  for (std::string line; std::getline(file, line);) {
    lines.push_back(absl::StrReplaceAll(line.substr(0, 1000), {{"\t", "  "}, {"\r", ""}}));
    if (lines.size() > kLogLinesShown) lines.pop_front();
  }
  return lines;
}

// Returns the current time on the file system's clock, by writing `file`.
double Stamp(const fs::path& file) {
  WriteFile(file, "");
  return ChangeTime(file);
}

}  // namespace

Builder::Builder(Git git, Recipe recipe)
    : git_(std::move(git)), recipe_(std::move(recipe)), wrappers_(scratch_.path() / "tools") {}

const Build& Builder::Get(const Commit& commit, const std::string& side) {
  const std::pair key = {commit.id, commit.modified};
  if (builds_.contains(key)) return builds_.at(key);
  const Checkout checkout(git_, commit);
  // All sides get paths of one length, since a path's length moves what follows it in memory.
  const fs::path home =
      canonical(scratch_.path()) / absl::StrCat(absl::Dec(builds_.size(), absl::kZeroPad4));
  Build build = BuildIn(home / "tree", recipe_.directory, recipe_.suites);
  checkout.Write(build.top);
  BuildRecord& record = build.record.emplace(BuildRecord{git_, commit, home / "links"});
  record.pointers = checkout.Pointers(build.top);
  for (const fs::path& file : fs::recursive_directory_iterator(build.top))
    record.sources.insert(file);

  const std::string empty = absl::StrJoin(checkout.empty(), ", ");
  const std::string pointers = Printable(absl::StrJoin(record.pointers, ", "), 200);
  RunCommand(absl::StrCat(side, " (", commit.modified ? "the working tree" : commit.Short(), ")"),
             (empty.empty() ? "" : "; these submodules are not initialised: " + empty) +
                 (pointers.empty() ? "" : "; Git LFS has not downloaded " + pointers),
             build);
  return builds_[key] = std::move(build);
}

void Builder::RunCommand(const std::string& name, const std::string& hint, Build& build) const {
  BuildRecord& record = *build.record;
  if (!is_directory(build.folder)) {
    record.failure = name + " has no folder " + recipe_.directory;
    return;
  }
  const fs::path home = build.top.parent_path();
  const Descriptor log = Open(home / "log", O_WRONLY | O_CREAT | O_APPEND);
  Command command = wrappers_.Around(recipe_.command, build.top, record.links, recipe_.line_tables);
  command.folder = build.folder;
  command.timeout = recipe_.timeout;
  command.detached = command.own_tmpdir = true;
  if (recipe_.traced) command.tracing = Tracing::kOpenedFiles;
  command.overdue = [&] { return ShowProgress(0, "building " + name), false; };
  command.log = log.get();
  record.started = Stamp(home / "started");
  const Outcome outcome = Run(command);
  record.finished = Stamp(home / "finished");

  record.used = outcome.observed.files;
  for (const auto& [file, use] : record.used) {
    if (!IsWithin(file, home) && record.Wrote(file)) record.left_outside[file] = Checksum(file);
  }
  record.end_of_log = EndOfLog(home / "log");
  if (!outcome.failure) return;
  scratch_.RequireRoom();
  record.failure = "cannot build " + name + ": the command " + Summary(outcome.failure) +
                   (outcome.failure.kind == Failure::kTimedOut ? "; see --build-timeout" : "") +
                   hint;
}

}  // namespace algorace
