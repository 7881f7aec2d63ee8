#include "algorace/revision/builder.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "algorace/base/quote.h"
#include "algorace/revision/checkout.h"
#include "algorace/revision/inputs.h"
#include "algorace/revision/relink.h"
#include "algorace/revision/tools.h"

namespace algorace {
namespace {

constexpr size_t kLogLinesShown = 30;

std::filesystem::path CacheFolder() {
  const std::string home = Variable("ALGORACE_CACHE_HOME");
  return (home.empty() ? UserCacheFolder() : std::filesystem::absolute(home)) / "algorace/builds";
}

uint64_t CacheBytes() {
  const std::string text = Variable("ALGORACE_CACHE_MIB", "4096");
  uint32_t mebibytes = 0;
  if (absl::SimpleAtoi(text, &mebibytes)) return uint64_t{mebibytes} << 20;
  throw Error("ALGORACE_CACHE_MIB is " + Quote(text) + "; expected a whole number");
}

std::deque<std::string> EndOfLog(const std::filesystem::path& log) {
  std::deque<std::string> lines;
  std::ifstream file(log);
  for (std::string line; std::getline(file, line);) {
    lines.push_back(absl::StrReplaceAll(line.substr(0, 1000), {{"\t", "  "}, {"\r", ""}}));
    if (lines.size() > kLogLinesShown) lines.pop_front();
  }
  return lines;
}

}  // namespace

Builder::Builder(Git git, Recipe recipe, Progress progress)
    : git_(std::move(git)),
      recipe_(std::move(recipe)),
      progress_(std::move(progress)),
      cache_(CacheFolder(), CacheBytes(),
             [this] { progress_(0, "waiting for another run's build"); }) {}

Build Builder::Get(const Commit& commit, const std::string& side, bool may_lack) {
  const std::string name =
      absl::StrCat(side, " (", commit.modified ? "the working tree" : commit.Short(), ")");
  const Checkout checkout(git_, commit);
  const std::string empty = absl::StrJoin(checkout.empty(), ", ");
  const std::string unique = commit.modified ? absl::StrCat(getpid(), " ", Now()) : "";
  const auto committed = [&](const std::filesystem::path& path) {
    const std::string in_tree = (recipe_.directory / path).lexically_normal();
    return git_.Try({"cat-file", "blob", commit.id + ":" + in_tree}).value_or("");
  };
  const std::string inputs = DescribeInputs(recipe_.command, committed);
  // Hashes have one length, so all trees get paths of one length.
  const std::string key =
      git_.Ask({"hash-object", "--stdin"},
               absl::StrJoin({commit.id, unique, empty, recipe_.directory, inputs}, "\n"))
          .substr(0, 20);
  bool fresh = in_use_.contains(key);
  const auto fill = [&](const std::filesystem::path& folder) {
    fresh = true;
    checkout.Write(folder / "tree");
    const std::string pointers = absl::StrJoin(checkout.Pointers(folder / "tree"), ", ");
    RunCommand(
        folder, name,
        (empty.empty() ? "" : "; these submodules are not initialised: " + empty) +
            (pointers.empty() ? "" : "; Git LFS has not brought " + Printable(pointers, 200)));
  };
  if (!fresh) in_use_[key] = cache_.Get(key, !commit.modified, fill);
  const std::filesystem::path folder = in_use_[key].folder;
  Build build = BuildIn(Start(folder), recipe_.suites);
  const auto made = [&](const std::string& path) {
    return access((Start(folder) / path).c_str(), X_OK) == 0;
  };
  build.pointers = checkout.Pointers(folder / "tree");
  if (!std::ranges::all_of(recipe_.products, made) || !build.pointers.empty()) {
    in_use_[key].Forget();
    if (!fresh) return in_use_.erase(key), Get(commit, side, may_lack);
  }
  NoteLinks(folder / "tools", build);
  const auto lacking = std::ranges::find_if_not(build.suites, Made);
  if (may_lack || lacking == build.suites.end()) return build;
  throw Unbuildable("the build of " + name + " succeeded, but left no suite at " + lacking->name);
}

std::filesystem::path Builder::Start(const std::filesystem::path& folder) const {
  return recipe_.directory.empty() ? folder / "tree" : folder / "tree" / recipe_.directory;
}

void Builder::RunCommand(const std::filesystem::path& folder, const std::string& name,
                         const std::string& hint) const {
  const Descriptor log = Open(folder / "log", O_WRONLY | O_CREAT | O_APPEND);
  Command command = WithWrappedCompilers(recipe_.command, folder / "tools");
  command.folder = Start(folder);
  if (!is_directory(command.folder))
    throw Unbuildable(name + " has no folder " + recipe_.directory);
  command.timeout = recipe_.timeout;
  command.detached = command.tidied = true;
  command.overdue = [&] { return progress_(0, "building " + name), false; };
  command.log = log.get();
  const Outcome outcome = Run(command);
  if (!outcome.failure) return;
  TemporaryFolder(folder).RequireRoom();
  throw Unbuildable(
      "cannot build " + name + ": the command " + Summary(outcome.failure) +
          (outcome.failure.kind == Failure::kTimedOut ? "; see --build-timeout" : "") + hint,
      EndOfLog(folder / "log"));
}

}  // namespace algorace
