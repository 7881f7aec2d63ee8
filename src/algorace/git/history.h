// Questions about the commits of a clone.
#pragma once

#include <string>
#include <vector>

#include "algorace/git/git.h"

namespace algorace {

// Throws Error if `revision` names no commit.
Commit FindCommit(const Git& git, const std::string& revision);

// HEAD, marked as modified unless the files are sure to be just that.
Commit WorkingTree(const Git& git);

// The last commit that the working tree shares with `other`, counting a merge that is under way.
// Throws Error if there is none.
Commit MergeBase(const Git& git, const Commit& other);

// Whether a shallow clone lacks some of the history between the two.
bool IsCutOff(const Git& git, const Commit& from, const Commit& to);

// What follows "Perf-Accept:" on any line of the messages after `from`, newest first, with the
// lines that may continue it. A squash merge moves such lines out of the last paragraph, which is
// the only one that git reads trailers from.
std::vector<std::pair<Commit, std::string>> AcceptLines(const Git& git, const Commit& from,
                                                        const Commit& to);

// The id of a file's content in the commit, or an empty string if git does not track it there.
std::string BlobOf(const Git& git, const Commit& commit, const std::string& path);

// Whether any commit has had the content of `file` at that path.
bool HasHeld(const Git& git, const std::string& path, const std::filesystem::path& file);

// Whether the word is in a path of the commit, or in a file that is not prose.
bool Mentions(const Git& git, const Commit& commit, const std::string& word);

// The ids of a line of descent, with both ends, along first parents wherever those lead to `from`.
// Empty if `from` is not an ancestor of `to`.
std::vector<std::string> LineOfDescent(const Git& git, const std::string& from,
                                       const std::string& to);

inline constexpr const char* kShallowAdvice =
    "this is a shallow clone; run `git fetch --unshallow`, or check out with fetch-depth: 0";

}  // namespace algorace
