#include "algorace/git/checkout.h"

#include <algorithm>
#include <fstream>
#include <map>
#include <string_view>
#include <utility>

#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "algorace/base/quote.h"
#include "algorace/os/files.h"
#include "algorace/os/pattern.h"

namespace algorace {
namespace {

namespace fs = std::filesystem;

// The file mode with which git lists a submodule (a gitlink), and the space after it.
constexpr const char* kGitlinkMode = "160000 ";

// The section of a commit's .gitmodules, such as submodule.NAME, for the submodule at `path`.
std::optional<std::string> SectionOf(const Git& git, const std::string& commit,
                                     const std::string& path) {
  const std::string settings =
      git.Try({"config", "-z", "--blob", commit + ":.gitmodules", "--get-regexp", "\\.path$"})
          .value_or("");
  for (const absl::string_view setting : absl::StrSplit(settings, '\0', absl::SkipEmpty())) {
    const std::pair<std::string, std::string> named = absl::StrSplit(setting, '\n');
    if (named.second == path) return named.first.substr(0, named.first.rfind('.'));
  }
  return std::nullopt;
}

// The user's clones that may hold the submodule at `path`. It may have moved or gone since, and
// then only its name leads to it.
std::vector<Git> ClonesOfSubmodule(const Git& git, const std::optional<std::string>& section,
                                   const std::string& path) {
  std::vector<Git> clones;
  if (exists(git.tree / path / ".git")) clones.push_back(Git::Around(git.tree / path));
  if (!section) return clones;
  const fs::path store = git.store / "modules" / section->substr(section->find('.') + 1);
  if (exists(store) && git.Try({"config", *section + ".url"})) clones.push_back({store, store});
  return clones;
}

bool Has(const Git& git, const std::string& commit) {
  return git.Try({"cat-file", "-e", commit}).has_value();
}

// Fetches one commit. This only adds objects to the clone, and moves no branch.
bool Fetch(const Git& git, const std::string& source, const std::string& commit) {
  return git
      .Try({"fetch", "--no-tags", "--no-write-fetch-head", "--no-auto-gc",
            "--no-recurse-submodules", "--", source, commit})
      .has_value();
}

// A submodule's URL may be relative to that of the repository that holds it.
std::string Resolved(absl::string_view url, std::string holder) {
  if (!absl::ConsumePrefix(&url, "./") && !absl::StartsWith(url, "../")) return std::string(url);
  if (!holder.ends_with('/')) holder += '/';
  while (absl::ConsumePrefix(&url, "../"))
    holder.erase(holder.find_last_of("/:", holder.size() - 2) + 1);
  return holder + std::string(url);
}

// Returns one of `clones` that has the commit. If none does, it is fetched into the last one.
Git CloneWith(const std::string& commit, const std::vector<Git>& clones, const std::string& path) {
  for (const Git& clone : clones) {
    if (Has(clone, commit)) return clone;
  }
  for (const std::string& remote : clones.back().List({"remote"})) {
    if (Fetch(clones.back(), remote, commit)) return clones.back();
  }
  throw Error("the submodule " + Quote(path, 100) + " lacks the commit " + commit +
              ", and none of its remotes gave it");
}

// Makes `folder` a clone that borrows the objects of `from` through git's alternates, because
// builds often ask git for their version. Returns the Git with which to write the files there.
Git Borrow(const Git& from, const std::string& commit, const fs::path& folder) {
  MakeFolder(folder);
  Git to = {folder / ".git", folder};
  to.Ask({"init", "--quiet",
          "--template=", "--object-format=" + from.Ask({"rev-parse", "--show-object-format"})});
  const fs::path store = from.tree / from.Ask({"rev-parse", "--git-common-dir"});
  WriteFile(to.store / "objects/info/alternates", (store / "objects").string());
  if (exists(store / "shallow")) copy_file(store / "shallow", to.store / "shallow");
  std::string references = commit.empty() ? "" : "update HEAD " + commit + "\n";
  for (const std::string& tag :
       from.List({"for-each-ref", "--format=%(refname) %(objectname)", "refs/tags"})) {
    references += "create " + tag + "\n";
  }
  to.Ask({"update-ref", "--no-deref", "--stdin"}, references);
  // The user's clone writes the files, since it knows their filters and what it has yet to fetch.
  return {from.store, folder, to.store / "index"};
}

// The untracked files that are not ignored, except what CMake, Meson or configure has left. Those
// leftovers hold the path of the user's tree, so in the scratch folder they would be refused, or
// would build the wrong source.
Git::Words Untracked(const Git& git) {
  static const Pattern kBuildLeftover(
      "(^|/)(CMakeCache\\.txt$|CMakeFiles/|meson-private/|config\\.status$)");
  Git::Words names = git.List({"ls-files", "-z", "--others", "--exclude-standard"});
  std::map<fs::path, bool> is_build_folder;
  std::erase_if(names, [&](const std::string& name) {
    for (fs::path folder = fs::path(name).parent_path(); !folder.empty();
         folder = folder.parent_path()) {
      const auto has = [&](const char* file) { return exists(git.tree / folder / file); };
      if (!is_build_folder.contains(folder)) {
        is_build_folder[folder] = (has("CMakeCache.txt") && !has("CMakeLists.txt")) ||
                                  has("meson-private") ||
                                  (has("config.status") && !has("configure"));
      }
      if (is_build_folder[folder]) return true;
    }
    return kBuildLeftover.FoundIn(name);
  });
  return names;
}

void CopyWorkingTree(const Git& git, const fs::path& folder) {
  for (const bool tracked : {true, false}) {
    for (const std::string& name : tracked ? git.List({"ls-files", "-z"}) : Untracked(git)) {
      const fs::path from = git.tree / name;
      const fs::file_status status = symlink_status(from);
      if (!exists(status) || exists(symlink_status(folder / name))) continue;
      MakeFolder(is_directory(status) ? folder / name : (folder / name).parent_path());
      if (is_symlink(status)) copy_symlink(from, folder / name);
      if (!is_regular_file(status)) continue;
      copy_file(from, folder / name);
      // What is left from an earlier build must not look newer than its source.
      if (!tracked) last_write_time(folder / name, last_write_time(from));
    }
  }
}

}  // namespace

Checkout::Checkout(const Git& git, const Commit& commit) : working_tree_(commit.modified) {
  working_tree_ ? AddWorkingTree(git, "") : AddCommit({git, commit.id, ""});
}

void Checkout::Write(const fs::path& folder) const {
  for (const Part& part : parts_) {
    const Git writer = Borrow(part.git, part.commit, folder / part.path);
    // With -u, a partial clone fetches all that it lacks at once.
    if (!part.commit.empty()) {
      writer.Ask({"read-tree", "--no-sparse-checkout", "--no-recurse-submodules", "--reset",
                  working_tree_ ? "-i" : "-u", part.commit});
    }
    if (working_tree_) CopyWorkingTree(part.git, writer.tree);
  }
}

std::vector<std::string> Checkout::Pointers(const fs::path& folder) const {
  constexpr std::string_view kPointerStart = "version https://git-lfs.";
  std::vector<std::string> pointers;
  for (const Part& part : parts_) {
    const Git copy = {folder / part.path / ".git", folder / part.path};
    const std::string files = copy.Try({"ls-files", "-z", ":(attr:filter=lfs)"}).value_or("");
    for (const std::string& name : Git::Words(absl::StrSplit(files, '\0', absl::SkipEmpty()))) {
      std::string start(kPointerStart.size(), '\0');
      std::ifstream(copy.tree / name).read(start.data(), std::ssize(start));
      if (start == kPointerStart) pointers.push_back(part.path / name);
    }
  }
  return pointers;
}

void Checkout::AddCommit(const Part& part) {
  constexpr size_t kObjectField = 2;  // An entry of ls-tree is "MODE TYPE OBJECT\tPATH".
  parts_.push_back(part);
  for (const std::string& entry : part.git.List({"ls-tree", "-z", "-r", "-d", part.commit})) {
    if (!entry.starts_with(kGitlinkMode)) continue;
    const std::string path = entry.substr(entry.find('\t') + 1);
    const std::string commit =
        Git::Words(absl::StrSplit(entry, absl::ByAnyChar(" \t")))[kObjectField];
    const std::optional<std::string> section = SectionOf(part.git, part.commit, path);
    const std::vector<Git> clones = ClonesOfSubmodule(part.git, section, path);
    if (!clones.empty()) {
      AddCommit({CloneWith(commit, clones, path), commit, part.path / path});
    } else if (!section || !AddRemoved(part, *section, path, commit)) {
      empty_.push_back(part.path / path);
    }
  }
}

// Adds a submodule that the user's checkout no longer has, and that the user therefore cannot have
// initialised. Its commit is fetched from the URL in the side's .gitmodules into the holder's
// clone. Returns false if the checkout still has the submodule, or if the fetch fails.
bool Checkout::AddRemoved(const Part& holder, const std::string& section, const std::string& path,
                          const std::string& commit) {
  const Git& git = holder.git;
  if (git.Try({"ls-files", "--stage", "--", ":(literal)" + path})
          .value_or("")
          .starts_with(kGitlinkMode))
    return false;
  const std::string holder_url =
      holder.url.empty() ? git.Try({"ls-remote", "--get-url"}).value_or(git.tree) : holder.url;
  const std::string url = Resolved(
      git.Try({"config", "--blob", holder.commit + ":.gitmodules", section + ".url"}).value_or(""),
      holder_url);
  if (!Has(git, commit) && !Fetch(git, url, commit)) return false;
  AddCommit({git, commit, holder.path / path, url});
  return true;
}

void Checkout::AddWorkingTree(const Git& git, const fs::path& path) {
  parts_.push_back({git, git.Try({"rev-parse", "--verify", "HEAD"}).value_or(""), path});
  // ls-files lists a folder only if it is a nested clone, or the place of a submodule.
  Git::Words names = git.List({"ls-files", "-z"});
  std::ranges::copy(Untracked(git), std::back_inserter(names));
  for (const std::string& name : names) {
    if (!is_directory(symlink_status(git.tree / name))) continue;
    if (exists(git.tree / name / ".git")) {
      AddWorkingTree(Git::Around(git.tree / name), path / name);
    } else if (is_empty(git.tree / name)) {
      empty_.push_back(path / name);
    }
  }
}

}  // namespace algorace
