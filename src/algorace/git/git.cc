#include "algorace/git/git.h"

#include <algorithm>
#include <cstdlib>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"

namespace algorace {
namespace {

Outcome RunGit(const Git& git, const Git::Words& words, std::string_view input = {}) {
  constexpr double kTimeoutSeconds = 3600;
  constexpr size_t kMostOutputBytes = size_t{1} << 30;
  // Each of these settings would otherwise write in the user's clone, or run something of theirs.
  Command command = {.arguments = {"git", "--no-optional-locks", "-c", "core.fsmonitor=false", "-c",
                                   "core.hooksPath=/dev/null", "-c", "core.splitIndex=false"},
                     .environment = {"GIT_TERMINAL_PROMPT=0", "LANGUAGE=en"},
                     .folder = git.tree,
                     .input = input,
                     .timeout = kTimeoutSeconds,
                     .output_limit = kMostOutputBytes,
                     .detached = true};
  command.arguments.insert(command.arguments.end(), words.begin(), words.end());
  if (!git.store.empty()) {
    command.environment.push_back("GIT_DIR=" + git.store.string());
    command.environment.push_back("GIT_WORK_TREE=" + git.tree.string());
  }
  if (!git.index.empty()) command.environment.push_back("GIT_INDEX_FILE=" + git.index.string());
  Outcome outcome = Run(command);
  if (outcome.output.ends_with('\n')) outcome.output.pop_back();
  return outcome;
}

}  // namespace

Git Git::Around(const std::filesystem::path& folder) {
  const Git unknown = {"", folder};
  Git found = {unknown.Ask({"rev-parse", "--absolute-git-dir"}),
               unknown.Ask({"rev-parse", "--show-toplevel"})};
  // Inside a git hook these variables name the user's clone, and would redirect our git commands
  // and the builds to it.
  for (const char* name : {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"}) {
    unsetenv(name);
  }
  return found;
}

std::string Git::Ask(const Words& words, std::string_view input) const {
  const Outcome outcome = RunGit(*this, words, input);
  if (!outcome.failure) return outcome.output;
  const auto said = [&](const char* word) { return absl::StrContains(outcome.errors, word); };
  throw Error("git " + words[0] + " " + Summary(outcome.failure) +
              (said("promisor")
                   ? ". This is a partial clone, and what it lacks could not be fetched"
               : said("lfs") ? ". Git LFS could not download a file; if the build needs none, set "
                               "GIT_LFS_SKIP_SMUDGE=1"
                             : ""));
}

std::optional<std::string> Git::Try(const Words& words) const {
  const Outcome outcome = RunGit(*this, words);
  return outcome.failure ? std::nullopt : std::optional(outcome.output);
}

Git::Words Git::List(const Words& words) const {
  const char separator = std::ranges::count(words, "-z") > 0 ? '\0' : '\n';
  return absl::StrSplit(Ask(words), separator, absl::SkipEmpty());
}

}  // namespace algorace
