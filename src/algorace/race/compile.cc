#include "algorace/race/compile.h"

#include <unistd.h>

#include <algorithm>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "algorace/base/build.h"
#include "algorace/base/quote.h"
#include "algorace/os/files.h"
#include "algorace/os/process.h"

namespace algorace {
namespace {

namespace fs = std::filesystem;

// The build folder is laid out like an installed copy, and both can be moved.
fs::path Beside(const char* folder, const char* proof) {
  fs::path path = (ThisExecutable().parent_path() / folder).lexically_normal();
  if (fs::exists(path / proof)) return path;
  throw Error("the installation is incomplete: there is no " + (path / proof).string());
}

}  // namespace

std::vector<Worker> Compile(const std::string& toolchain, const std::vector<std::string>& arguments,
                            const fs::path& executable) {
  std::vector<std::string> words =
      absl::StrSplit(toolchain, absl::ByAnyChar(" \t"), absl::SkipEmpty());
  const auto is_flag = [](const std::string& word) { return word.starts_with('-'); };
  if (words.empty() || is_flag(words[0])) {
    throw Error("the toolchain " + Quote(toolchain) +
                " names no compiler; expected one such as 'g++ -O2'");
  }
  // The user's flags come later, and so win.
  const auto is_level = [](const std::string& word) { return word.starts_with("-O"); };
  const bool has_level =
      std::ranges::any_of(words, is_level) || std::ranges::any_of(arguments, is_level);
  auto flag =
      words.insert(std::ranges::find_if(words, is_flag), {"-std=gnu++20", "-falign-functions=64"});
  if (!has_level) flag = words.insert(flag, "-O3");
  std::vector<std::string> flags(flag, words.end());
  std::ranges::copy_if(arguments, std::back_inserter(flags), is_flag);

  const fs::path libraries = Beside(kLibraryFolder, "libalgorace.so");
  words.insert(words.end(), arguments.begin(), arguments.end());
  words.insert(words.end(),
               {"-isystem", Beside(kHeaderFolder, "algorace/race.h"), libraries / "libalgorace.so",
                "-Xlinker", "-rpath", "-Xlinker", libraries, "-pthread", "-o", executable});
  const bool watched =
      isatty(STDERR_FILENO) != 0;  // A terminal gets colours, and a log no commands.
  const Descriptor log = AnonymousFile();
  const Outcome outcome = Run({.arguments = words,
                               .timeout = 3600,
                               .log = watched ? STDERR_FILENO : log.get(),
                               .tidied = true});
  ToDescriptor(STDERR_FILENO, "standard error")(
      Inert(ReadAll(FromRange(log.get(), "the compiler's log", 0, UINT64_MAX))));
  if (outcome.failure)
    throw Error("cannot compile the race: " + words[0] + " " + Summary(outcome.failure));

  std::vector<Worker> workers = WorkersOf({executable});
  for (Worker& worker : workers) {
    for (Problem::Variant& variant : worker.problem.variants) {
      if (variant.toolchain.flags.empty()) variant.toolchain.flags = absl::StrJoin(flags, " ");
    }
  }
  return workers;
}

}  // namespace algorace
