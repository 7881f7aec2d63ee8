// Answers the questions that the gate and bisect have about a clone's commits.
//
//   const Commit head = WorkingTree(git);
//   const Commit base = MergeBase(git, FindCommit(git, "main"));
//   if (HasShallowGap(git, base, head)) throw Error(kShallowAdvice);
#pragma once

#include <string>
#include <vector>

#include "algorace/git/git.h"

namespace algorace {

// Throws Error if `revision` names no commit.
Commit FindCommit(const Git& git, const std::string& revision);

// Returns HEAD, marked as modified unless the working tree is certain to be identical to it.
Commit WorkingTree(const Git& git);

// The last commit that the working tree shares with `other`, counting a merge that is under way.
// Throws Error if there is none.
Commit MergeBase(const Git& git, const Commit& other);

// Whether a shallow clone lacks some of the history between the two.
bool HasShallowGap(const Git& git, const Commit& from, const Commit& to);

// What follows "Perf-Accept:" on any line of the messages after `from`, newest first, with the
// lines that may continue it. A squash merge moves such lines out of the last paragraph, which is
// the only one that git reads trailers from.
std::vector<std::pair<Commit, std::string>> AcceptLines(const Git& git, const Commit& from,
                                                        const Commit& to);

// The id of a file's content in the commit, or an empty string if git does not track it there.
std::string BlobOf(const Git& git, const Commit& commit, const std::string& path);

// Whether any commit has had the content of `file` at that path.
bool WasEverCommitted(const Git& git, const std::string& path, const std::filesystem::path& file);

// Whether the commit has a file called `word`, with or without an extension, or has that word in a
// file's text. The text of documentation and of git's own files is not searched.
bool Mentions(const Git& git, const Commit& commit, const std::string& word);

// The ids of a chain of commits from `from` to `to`, with both ends. It follows first parents
// wherever those lead to `from`. It is empty if `from` is not an ancestor of `to`.
std::vector<std::string> AncestryPath(const Git& git, const std::string& from,
                                      const std::string& to);

inline constexpr const char* kShallowAdvice =
    "this is a shallow clone; run `git fetch --unshallow`, or check out with fetch-depth: 0";

}  // namespace algorace
