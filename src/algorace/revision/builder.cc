#include "algorace/revision/builder.h"

#include <fcntl.h>
#include <unistd.h>

#include <fstream>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "algorace/base/quote.h"
#include "algorace/revision/checkout.h"
#include "algorace/revision/relink.h"
#include "algorace/revision/tools.h"

namespace algorace {
namespace {

constexpr size_t kLogLinesShown = 30;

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
      toolchain_(DescribeTools(recipe_.command)),
      cache_(UserCacheFolder() / "algorace/builds", CacheBytes(),
             [this] { progress_(0, "waiting for another run's build"); }) {}

Build Builder::Get(const Commit& commit, const std::string& side) {
  const std::string name =
      absl::StrCat(side, " (", commit.modified ? "the working tree" : commit.Short(), ")");
  const Checkout checkout(git_, commit);
  const std::string empty = absl::StrJoin(checkout.empty(), ", ");
  const std::string unique = commit.modified ? absl::StrCat(getpid(), " ", Now()) : "";
  // Hashes have one length, so all trees get paths of one length.
  const std::string key = git_.Ask({"hash-object", "--stdin"},
                                   absl::StrJoin({commit.id, unique, empty, toolchain_}, "\n"))
                              .substr(0, 20);
  const auto fill = [&](const std::filesystem::path& folder) {
    checkout.Write(folder / "tree");
    RunCommand(folder, name,
               empty.empty() ? "" : "; these submodules are not initialised: " + empty);
  };
  if (!in_use_.contains(key)) in_use_[key] = cache_.Get(key, !commit.modified, fill);
  Build build = BuildIn(in_use_[key].folder / "tree", recipe_.suite);
  NoteLinks(in_use_[key].folder / "tools", build);
  if (!build.suite || std::filesystem::is_regular_file(build.suite->path)) return build;
  throw Unbuildable("the build of " + name + " succeeded, but left no suite at " +
                    recipe_.suite->path);
}

void Builder::RunCommand(const std::filesystem::path& folder, const std::string& name,
                         const std::string& hint) const {
  const Descriptor log = Open(folder / "log", O_WRONLY | O_CREAT | O_APPEND);
  Command command = WithWrappedCompilers(recipe_.command, folder / "tools");
  command.folder = folder / "tree";
  command.timeout = INFINITY;
  command.overdue = [&] { return progress_(0, "building " + name), false; };
  command.log = log.get();
  const Outcome outcome = Run(command);
  if (!outcome.failure) return;
  TemporaryFolder(folder).RequireRoom();
  throw Unbuildable("cannot build " + name + ": the command " + Summary(outcome.failure) + hint,
                    EndOfLog(folder / "log"));
}

}  // namespace algorace
