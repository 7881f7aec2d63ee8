#include "algorace/revision/builder.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <fstream>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "algorace/base/quote.h"
#include "algorace/os/machine.h"
#include "algorace/os/pattern.h"
#include "algorace/revision/checkout.h"

namespace algorace {
namespace {

constexpr size_t kLogLinesShown = 30;

std::string Variable(const char* name, const char* otherwise = "") {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? value : otherwise;
}

uint64_t CacheBytes() {
  const std::string text = Variable("ALGORACE_CACHE_MIB", "4096");
  uint32_t mebibytes = 0;
  if (absl::SimpleAtoi(text, &mebibytes)) return uint64_t{mebibytes} << 20;
  throw Error("ALGORACE_CACHE_MIB is " + Quote(text) + "; expected a whole number");
}

// All that we can see of what shapes a build beside its source: variables, compilers and build
// tools, any program that those variables or the command name, installed libraries and the CPU.
std::string DescribeToolchain(const std::string& command) {
  const Pattern shaping(
      "^(CC|CXX|LD|(C|CXX|CPP|LD)FLAGS|CMAKE_[A-Z_]*|CPATH|C(PLUS)?_INCLUDE_PATH|(LD_)?LIBRARY_"
      "PATH|"
      "PKG_CONFIG_PATH)$");
  const Pattern tool(
      "(^|-)(cc|[cg]\\+\\+|gcc|clang(\\+\\+)?|icpx|nvcc|ld|cmake|meson)(-[0-9.]+)?$");
  std::set<std::string> facts = {command, ThisMachine().cpu};
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string name(*entry, std::strcspn(*entry, "="));
    if (shaping.FoundIn(name) || absl::StrContains(command, "$" + name) ||
        absl::StrContains(command, "${" + name)) {
      facts.insert(*entry);
    }
  }
  const std::set<std::string> words =
      absl::StrSplit(absl::StrJoin(facts, " "), absl::ByAnyChar(" \t\n=;&|()'\""));
  const auto stamp = [&](const std::filesystem::path& file) {
    std::error_code absent;
    if (!is_regular_file(file, absent)) return;
    facts.insert(absl::StrCat(file.string(), " ", file_size(file), " ",
                              last_write_time(file).time_since_epoch().count()));
  };
  stamp("/etc/ld.so.cache");
  for (const std::string& word : words) {
    if (word.starts_with('/') && access(word.c_str(), X_OK) == 0) stamp(word);
  }
  std::set<std::string> seen;  // Only the first of a name is ever run.
  for (const std::string& folder : Git::Words(absl::StrSplit(Variable("PATH"), ':'))) {
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator(folder, absent)) {
      const std::string name = entry.path().filename();
      if ((words.contains(name) || tool.FoundIn(name)) && seen.insert(name).second) stamp(entry);
    }
  }
  return absl::StrJoin(facts, "\n");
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
      toolchain_(DescribeToolchain(recipe_.command)),
      cache_(UserCacheFolder() / "algorace/builds", CacheBytes(),
             [this] { progress_(0, "waiting for another run's build"); }) {
  const std::filesystem::path suite = std::filesystem::path(recipe_.suite.path).lexically_normal();
  if (suite.empty() || suite.is_absolute() || *suite.begin() == "..") {
    throw Error(
        "--suite is " + Quote(recipe_.suite.path, 100) +
        "; expected a path inside the tree, relative to its top, so that each side has its own");
  }
}

Suite Builder::Build(const Commit& commit, const std::string& side) {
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
  Suite suite = recipe_.suite;
  suite.folder = in_use_[key].folder / "tree";
  suite.path = suite.folder / suite.path;
  if (std::filesystem::is_regular_file(suite.path)) return suite;
  throw Unbuildable("the build of " + name + " succeeded, but left no suite at " +
                    recipe_.suite.path);
}

void Builder::RunCommand(const std::filesystem::path& folder, const std::string& name,
                         const std::string& hint) const {
  const Descriptor log = Open(folder / "log", O_WRONLY | O_CREAT | O_APPEND);
  const auto aligned = [](const char* flags) {
    return absl::StrCat(flags, "=", Variable(flags), " -falign-functions=64");
  };
  const Outcome outcome = Run({.arguments = {"/bin/sh", "-c", recipe_.command},
                               .environment = {aligned("CFLAGS"), aligned("CXXFLAGS")},
                               .folder = folder / "tree",
                               .timeout = INFINITY,
                               .overdue = [&] { return progress_(0, "building " + name), false; },
                               .log = log.get()});
  if (!outcome.failure) return;
  TemporaryFolder(folder).RequireRoom();
  throw Unbuildable("cannot build " + name + ": the command " + Summary(outcome.failure) + hint,
                    EndOfLog(folder / "log"));
}

}  // namespace algorace
