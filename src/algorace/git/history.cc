#include "algorace/git/history.h"

#include <algorithm>
#include <fstream>
#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "algorace/base/quote.h"
#include "algorace/os/pattern.h"

namespace algorace {
namespace {

bool IsShallow(const Git& git) {
  return git.Ask({"rev-parse", "--is-shallow-repository"}) == "true";
}

}  // namespace

Commit FindCommit(const Git& git, const std::string& revision) {
  const auto resolve = [&](const std::string& name) {
    return git.Try({"rev-parse", "--quiet", "--verify", "--end-of-options", name});
  };
  // This takes two steps, because a name such as :/text would absorb the suffix ^{commit}.
  std::optional<std::string> id = resolve(revision);
  if (id) id = resolve(*id + "^{commit}");
  if (id && !id->starts_with('^')) {
    return {*id, git.Ask({"log", "-1", "--no-show-signature", "--encoding=UTF-8", "--format=%s",
                          *id, "--"})};
  }
  if (IsShallow(git)) {
    throw Error("cannot find " + Quote(revision, 100) + ": " + kShallowAdvice);
  }
  const Git::Words remotes = git.List({"remote"});
  const bool misnamed =
      revision.starts_with("origin/") && std::ranges::count(remotes, "origin") == 0;
  throw Error("unknown revision " + Quote(revision, 100) + " in " + git.tree.string() +
              (misnamed ? ", which has no remote called origin. Its remotes: " +
                              absl::StrJoin(remotes, ", ")
                        : ""));
}

Commit WorkingTree(const Git& git) {
  // Git does not look at a file that is marked as assumed unchanged, or to be skipped.
  const auto hidden = [](const std::string& entry) { return !entry.starts_with('H'); };
  Commit commit = FindCommit(git, "HEAD");
  commit.modified =
      !git.Ask({"status", "--porcelain", "--untracked-files=normal", "--ignore-submodules=none"})
           .empty() ||
      std::ranges::any_of(git.List({"ls-files", "-z", "-v", "--recurse-submodules"}), hidden);
  return commit;
}

Commit MergeBase(const Git& git, const Commit& other) {
  Git::Words words = {"merge-base", other.id, "HEAD"};
  if (git.Try({"rev-parse", "--quiet", "--verify", "MERGE_HEAD"})) words.emplace_back("MERGE_HEAD");
  if (const std::optional<std::string> id = git.Try(words)) return FindCommit(git, *id);
  throw Error("BASE and your branch have no merge base" +
              (IsShallow(git) ? std::string(": ") + kShallowAdvice : "") +
              ". To compare the two as they are, name both: gate BASE HEAD");
}

bool HasShallowGap(const Git& git, const Commit& from, const Commit& to) {
  const std::string range = git.Ask({"rev-list", from.id + ".." + to.id});
  std::ifstream shallow_commits(git.tree / git.Ask({"rev-parse", "--git-path", "shallow"}));
  for (std::string id; shallow_commits >> id;) {
    if (absl::StrContains(range, id)) return true;
  }
  return false;
}

std::vector<std::pair<Commit, std::string>> AcceptLines(const Git& git, const Commit& from,
                                                        const Commit& to) {
  static const Pattern kTrailer("^[A-Za-z-]+: ");
  std::vector<std::pair<Commit, std::string>> values;
  for (const std::string& message :
       git.List({"log", "-z", "--no-show-signature", "--encoding=UTF-8", "--format=%H%n%B",
                 from.id + ".." + to.id, "--"})) {
    const Git::Words lines = absl::StrSplit(message, '\n');
    bool may_continue = false;
    for (std::string line : lines) {
      line.erase(0, line.find_first_not_of(" \t*-"));
      absl::StripTrailingAsciiWhitespace(&line);
      if (absl::StartsWithIgnoreCase(line, "Perf-Accept:")) {
        values.emplace_back(FindCommit(git, lines[0]),
                            absl::StripAsciiWhitespace(line.substr(line.find(':') + 1)));
        may_continue = true;
      } else if (may_continue && !line.empty() && !kTrailer.FoundIn(line)) {
        std::string& text = values.back().second;
        text += (text.empty() ? "" : "\n") + line;
      } else {
        may_continue = false;
      }
    }
  }
  return values;
}

std::string BlobOf(const Git& git, const Commit& commit, const std::string& path) {
  if (!commit.modified)
    return git.Try({"rev-parse", "--verify", commit.id + ":" + path}).value_or("");
  if (git.Ask({"ls-files", "--", ":(literal)" + path}).empty()) return "";
  return git.Try({"hash-object", "--", path}).value_or("");
}

bool WasEverCommitted(const Git& git, const std::string& path, const std::filesystem::path& file) {
  const std::optional<std::string> blob = git.Try({"hash-object", "--no-filters", "--", file});
  const std::string versions = git.Ask({"log", "--all", "--raw", "--no-abbrev", "--no-renames",
                                        "--format=", "--", ":(literal)" + path});
  return blob && absl::StrContains(versions, *blob);
}

bool Mentions(const Git& git, const Commit& commit, const std::string& word) {
  const auto has_it = [&](const std::filesystem::path& path) {
    return path.stem() == word || path.filename() == word;
  };
  const Git::Words paths =
      commit.modified ? git.List({"ls-files", "-z", "--cached", "--others", "--exclude-standard"})
                      : git.List({"ls-tree", "-z", "-r", "--name-only", commit.id});
  return std::ranges::any_of(paths, has_it) ||
         git.Try({"grep", "-qwFI", "-e", word, commit.modified ? "--untracked" : commit.id, "--",
                  ":!*.md", ":!*.rst", ":!README*", ":!.git*"});
}

std::vector<std::string> AncestryPath(const Git& git, const std::string& from,
                                      const std::string& to) {
  std::map<std::string, Git::Words> parents = {{from, {}}};
  for (const std::string& row :
       git.List({"rev-list", "--parents", "--ancestry-path", absl::StrCat(from, "..", to)})) {
    const Git::Words ids = absl::StrSplit(row, ' ');
    parents[ids[0]].assign(ids.begin() + 1, ids.end());
  }
  if (!parents.contains(to)) return {};
  std::vector<std::string> line = {to};
  while (line.back() != from) {
    line.push_back(*std::ranges::find_if(
        parents[line.back()], [&](const std::string& id) { return parents.contains(id); }));
  }
  return {line.rbegin(), line.rend()};
}

}  // namespace algorace
