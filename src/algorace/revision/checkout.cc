#include "algorace/revision/checkout.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_split.h"
#include "algorace/base/quote.h"
#include "algorace/os/files.h"

namespace algorace {
namespace {

namespace fs = std::filesystem;

// The user's clones that may hold the submodule which `commit` has at `path`. It may have moved or
// gone since, and then only its name leads to it.
std::vector<Git> ClonesOfSubmodule(const Git& git, const std::string& commit,
                                   const std::string& path) {
  std::vector<Git> clones;
  if (exists(git.tree / path / ".git")) clones.push_back(Git::Around(git.tree / path));
  const std::string settings =
      git.Try({"config", "-z", "--blob", commit + ":.gitmodules", "--get-regexp", "\\.path$"})
          .value_or("");
  for (const absl::string_view setting : absl::StrSplit(settings, '\0', absl::SkipEmpty())) {
    const std::pair<std::string, std::string> named = absl::StrSplit(setting, '\n');
    if (named.second != path) continue;
    const std::string section = named.first.substr(0, named.first.rfind('.'));
    const fs::path store = git.store / "modules" / section.substr(section.find('.') + 1);
    if (exists(store) && git.Try({"config", section + ".url"})) clones.push_back({store, store});
  }
  return clones;
}

Git CloneWith(const std::string& commit, const std::vector<Git>& clones, const std::string& path) {
  const auto has_it = [&](const Git& git) {
    return git.Try({"cat-file", "-e", commit}).has_value();
  };
  if (const auto clone = std::ranges::find_if(clones, has_it); clone != clones.end()) return *clone;
  // This adds objects, and moves no branch.
  if (clones.back().Try({"fetch", "--no-tags", "--no-write-fetch-head", "--no-auto-gc",
                         "--no-recurse-submodules", "origin", commit}))
    return clones.back();
  throw Error("the submodule " + Quote(path, 100) + " lacks the commit " + commit +
              ", and fetching that from its origin failed");
}

// Builds often ask git for their version, so the folder becomes a clone that borrows the objects.
Git Borrow(const Git& from, const std::string& commit, const fs::path& folder) {
  MakeFolder(folder);
  Git to = {folder / ".git", folder};
  to.Ask({"init", "--quiet",
          "--template=", "--object-format=" + from.Ask({"rev-parse", "--show-object-format"})});
  const fs::path store = from.tree / from.Ask({"rev-parse", "--git-common-dir"});
  WriteFile(to.store / "objects/info/alternates", (store / "objects").string());
  if (exists(store / "shallow")) copy_file(store / "shallow", to.store / "shallow");
  std::string references = "update HEAD " + commit + "\n";
  for (const std::string& tag :
       from.List({"for-each-ref", "--format=%(refname) %(objectname)", "refs/tags"})) {
    references += "create " + tag + "\n";
  }
  to.Ask({"update-ref", "--no-deref", "--stdin"}, references);
  // The user's clone writes the files, since it knows their filters and what it has yet to fetch.
  Git writer = {from.store, folder, to.store / "index"};
  writer.Ask({"read-tree", "--no-sparse-checkout", commit});
  return writer;
}

void CopyWorkingTree(const Git& git, const fs::path& folder) {
  for (const std::string kind : {"--cached", "--others"}) {
    for (const std::string& name : git.List({"ls-files", "-z", kind, "--exclude-standard"})) {
      const fs::path from = git.tree / name;
      const fs::file_status status = symlink_status(from);
      if (!exists(status) || exists(symlink_status(folder / name))) continue;
      MakeFolder(is_directory(status) ? folder / name : (folder / name).parent_path());
      if (is_symlink(status)) copy_symlink(from, folder / name);
      if (!is_regular_file(status)) continue;
      copy_file(from, folder / name);
      // What is left from an earlier build must not look newer than its source.
      if (kind == "--others") last_write_time(folder / name, last_write_time(from));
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
    if (working_tree_) {
      CopyWorkingTree(part.git, writer.tree);
    } else {
      writer.Ask({"checkout-index", "--all", "--index"});
    }
  }
}

void Checkout::AddCommit(const Part& part) {
  parts_.push_back(part);
  for (const std::string& entry : part.git.List({"ls-tree", "-z", "-r", "-d", part.commit})) {
    if (!entry.starts_with("160000 ")) continue;
    const std::string path = entry.substr(entry.find('\t') + 1);
    const std::string commit = Git::Words(absl::StrSplit(entry, absl::ByAnyChar(" \t")))[2];
    const std::vector<Git> clones = ClonesOfSubmodule(part.git, part.commit, path);
    if (clones.empty()) {
      empty_.push_back(part.path / path);
      continue;
    }
    AddCommit({CloneWith(commit, clones, path), commit, part.path / path});
  }
}

void Checkout::AddWorkingTree(const Git& git, const fs::path& path) {
  parts_.push_back({git, git.Ask({"rev-parse", "HEAD"}), path});
  // Git lists a folder only where it is another clone, or the place for one.
  for (const std::string& name :
       git.List({"ls-files", "-z", "--cached", "--others", "--exclude-standard"})) {
    if (!is_directory(symlink_status(git.tree / name))) continue;
    if (exists(git.tree / name / ".git")) {
      AddWorkingTree(Git::Around(git.tree / name), path / name);
    } else if (is_empty(git.tree / name)) {
      empty_.push_back(path / name);
    }
  }
}

}  // namespace algorace
