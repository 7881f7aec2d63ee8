#include "algorace/gate/outside.h"

#include <unistd.h>

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "algorace/base/quote.h"
#include "algorace/decide/verdict.h"
#include "algorace/git/history.h"
#include "algorace/os/elf.h"

namespace algorace {
namespace {

namespace fs = std::filesystem;

bool IsBinary(const fs::path& file) { return ReadSection(file, ".text").has_value(); }

bool IsExecutable(const fs::path& file) { return access(file.c_str(), X_OK) == 0; }

// A process that loads two copies of a library, as under LD_PRELOAD, runs only one of them.
bool IsPreloadedOver(const fs::path& file, const FileUse& outside, const FileUse& own) {
  const auto loads_both = [&](long process) { return own.openers.contains(process); };
  return absl::StrContains(file.filename().string(), ".so") &&
         std::ranges::any_of(outside.openers, loads_both);
}

[[noreturn]] void Refuse(const std::string& user, const std::string& what) {
  throw Error(absl::StrFormat(
      "%s uses %s. Both sides would time the same code. Let each find its own by a relative path, "
      "as in `cmake -S .`, `PYTHONPATH=src` or `./tool`. If this is meant, add --allow-outside",
      user, what));
}

}  // namespace

OutsideCheck::OutsideCheck(const Build& base, const Build& head) : builds_{&base, &head} {
  for (const size_t side : {kBase, kHead}) {
    const Build& build = *builds_[side];
    std::error_code unreadable;
    for (auto entry = fs::recursive_directory_iterator(
             build.top, fs::directory_options::skip_permission_denied);
         entry != end(entry); entry.increment(unreadable)) {
      own_files_[side].emplace(entry->path().filename(), entry->path());
    }
    if (!build.record) continue;
    for (const auto& [file, use] : build.record->used) {
      if (IsOwn(side, file)) continue;
      std::string why = WhyACopy(side, file);
      if (why.empty()) why = WhyANamesake(side, file, build.record->used, /*by_build=*/true);
      if (!why.empty())
        Refuse(std::string("the build of ") + kSideNames[side], file.string() + ", " + why);
    }
  }
}

void OutsideCheck::CheckRun(const std::string& label, const std::array<FileUses, 2>& used) const {
  // A run that used no file of its side is refused last, because the other rules can name a file.
  std::string without_own_files;
  for (const size_t side : {kBase, kHead}) {
    const std::string user = Quote(label, 100) + " on " + kSideNames[side];
    const std::optional<BuildRecord>& record = builds_[side]->record;
    for (const auto& [file, use] : used[side]) {
      if (IsOwn(side, file)) continue;
      std::string why = WhyACopy(side, file);
      if (why.empty() && use.opened() && used[1 - side].contains(file)) why = WhyOverwritten(file);
      if (why.empty()) why = WhyANamesake(side, file, used[side], /*by_build=*/false);
      if (!why.empty()) Refuse(user, file.string() + ", " + why);
    }
    const auto is_own = [&](const auto& named) {
      return IsOwn(side, named.first) || (record && record->Left(named.first));
    };
    if (!used[side].empty() && std::ranges::none_of(used[side], is_own)) without_own_files = user;
  }
  if (!without_own_files.empty()) Refuse(without_own_files, "no file of that side at all");
}

// One side's folder may lie in the other's.
bool OutsideCheck::IsOwn(size_t side, const fs::path& file) const {
  const fs::path& own = builds_[side]->top;
  const fs::path& other = builds_[1 - side]->top;
  return IsWithin(file, own) && (IsWithin(own, other) || !IsWithin(file, other));
}

bool OutsideCheck::Differs(const fs::path& in_tree) const {
  const fs::path base = builds_[kBase]->top / in_tree;
  const fs::path head = builds_[kHead]->top / in_tree;
  if (std::ranges::count(in_tree, ".git") > 0) return false;
  if (exists(base) && exists(head) && !SameBytes(base, head)) return true;
  const std::optional<BuildRecord>& before = builds_[kBase]->record;
  const std::optional<BuildRecord>& after = builds_[kHead]->record;
  if (!before || (exists(base) == exists(head) && !before->Wrote(base) && !after->Wrote(head)))
    return false;
  // If a build overwrote the file, or one side lacks it, only git can tell whether the change
  // alters it. An untracked file is then no part of the change, but something like an input that
  // the user has put there.
  return BlobOf(before->git, before->commit, in_tree) != BlobOf(after->git, after->commit, in_tree);
}

std::string OutsideCheck::WhyACopy(size_t side, const fs::path& file) const {
  const auto altered_in = [&](const fs::path& top) {
    return IsWithin(file, top) && Differs(file.lexically_relative(top));
  };
  const Build& other = *builds_[1 - side];
  if (altered_in(other.top))
    return absl::StrFormat("which is %s's copy of a file that differs between the sides",
                           kSideNames[1 - side]);
  if (other.record && altered_in(other.record->git.tree))
    return "which is the checkout's copy of a file that differs between the sides";
  return "";
}

std::string OutsideCheck::WhyOverwritten(const fs::path& file) const {
  if (!builds_[kBase]->record) return "";
  const size_t later =
      builds_[kBase]->record->started > builds_[kHead]->record->started ? kBase : kHead;
  if (!builds_[later]->record->Wrote(file) || builds_[1 - later]->record->Left(file)) return "";
  return absl::StrFormat("which the build of %s changed after %s was built", kSideNames[later],
                         kSideNames[1 - later]);
}

// Whether `file` is a version of the tree's file `in_tree`. Modules and headers have common names,
// so this goes by content: that of either side, or of any commit in the history.
bool OutsideCheck::IsAVersionOf(const fs::path& file, const fs::path& in_tree) const {
  if (is_empty(file)) return false;
  if (SameBytes(file, builds_[kBase]->top / in_tree) ||
      SameBytes(file, builds_[kHead]->top / in_tree))
    return true;
  const std::optional<BuildRecord>& record = builds_[kHead]->record;
  return record && WasEverCommitted(record->git, in_tree, file);
}

std::set<fs::path> OutsideCheck::Namesakes(size_t side, const FileUse& use) const {
  std::set<fs::path> namesakes;
  for (const std::string& name : use.names) {
    const auto [first, last] = own_files_[side].equal_range(name);
    for (auto namesake = first; namesake != last; ++namesake) {
      std::error_code dangling;
      const fs::path own = canonical(namesake->second, dangling);
      if (IsOwn(side, own) && is_regular_file(own)) namesakes.insert(own);
    }
  }
  return namesakes;
}

std::string OutsideCheck::WhyANamesake(size_t side, const fs::path& file, const FileUses& used,
                                       bool by_build) const {
  const Build& build = *builds_[side];
  const FileUse& use = used.at(file);
  if (build.record && build.record->Left(file)) return "";
  std::string why;
  for (const fs::path& own : Namesakes(side, use)) {
    const fs::path in_tree = own.lexically_relative(build.top);
    const bool own_used = used.contains(own) && used.at(own).opened();
    const bool are_scripts = IsExecutable(own) && IsExecutable(file);
    bool replaces_own = false;
    // ar opens a side's own static library while making it, so that does not show it was linked.
    if (own.extension() == ".a") {
      replaces_own = use.opened() && Differs(in_tree);
    } else if (IsBinary(own) ? IsBinary(file) || IsExecutable(file) : are_scripts) {
      // A build may run installed programs, even if it makes some of the same name. A run may too,
      // if it also used its own and nothing was preloaded over that.
      if (by_build || (own_used && !IsPreloadedOver(file, use, used.at(own)))) return "";
      replaces_own = use.opened() && (IsBinary(own) || Differs(in_tree));
    } else {
      replaces_own = !own_used && Differs(in_tree) && IsAVersionOf(file, in_tree);
    }
    if (replaces_own) why = "and not its own " + in_tree.string();
  }
  return why;
}

}  // namespace algorace
