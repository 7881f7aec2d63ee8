#include "algorace/subjects/function/compile.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <span>
#include <utility>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "algorace/base/build.h"
#include "algorace/base/quote.h"
#include "algorace/os/files.h"
#include "algorace/os/pattern.h"
#include "algorace/os/process.h"
#include "algorace/os/resources.h"

namespace algorace {
namespace {

namespace fs = std::filesystem;

// Finds a folder relative to this executable, and checks that it holds the file `proof`. The build
// folder is laid out like an installed copy, and both can be moved.
fs::path Beside(const char* folder, const char* proof) {
  fs::path path = (ThisExecutable().parent_path() / folder).lexically_normal();
  if (fs::exists(path / proof)) return path;
  throw Error("the installation is incomplete: there is no " + (path / proof).string());
}

using Words = std::vector<std::string>;

bool IsFlag(const std::string& word) { return word.starts_with('-'); }

// Splits a toolchain into words and adds our default flags. The user's come later, so they win.
Words WithOurFlags(const std::string& toolchain, const Words& extra, bool line_tables) {
  Words words = absl::StrSplit(toolchain, absl::ByAnyChar(" \t"), absl::SkipEmpty());
  if (words.empty() || IsFlag(words[0]))
    throw Error("the toolchain " + Quote(toolchain) +
                " names no compiler; expected one such as 'g++ -O2'");
  const auto is_level = [](const std::string& word) { return word.starts_with("-O"); };
  const bool has_level =
      std::ranges::any_of(words, is_level) || std::ranges::any_of(extra, is_level);
  const auto flag =
      words.insert(std::ranges::find_if(words, IsFlag), {"-std=gnu++20", "-falign-functions=64"});
  if (!has_level) words.insert(flag, "-O3");
  // Valgrind 3.19 cannot read version 5 of DWARF as clang writes it.
  if (line_tables) words.insert(std::ranges::find_if(words, IsFlag), {"-gdwarf-4", "-g1"});
  return words;
}

Words Joined(std::initializer_list<Words> parts) {
  Words all;
  for (const Words& part : parts) all.insert(all.end(), part.begin(), part.end());
  return all;
}

// Runs the command lines, as many at a time as there are cores.
void RunCompilers(std::span<const Words> lines) {
  constexpr int kTimeoutSeconds = 3600;
  // On a terminal the compiler writes directly, to keep its colours. Otherwise its output is
  // captured, so that nothing in it can act as a command in a log.
  const bool watched = isatty(STDERR_FILENO) != 0;
  const Descriptor log = AnonymousFile();
  fcntl(log.get(), F_SETFL, O_APPEND);
  std::vector<Command> commands;
  for (const Words& line : lines.first(std::min(lines.size(), UsableCores().size())))
    commands.push_back({.arguments = line,
                        .timeout = kTimeoutSeconds,
                        .log = watched ? STDERR_FILENO : log.get(),
                        .own_tmpdir = true});
  const std::vector<Outcome> outcomes = RunTogether(commands);
  ToDescriptor(STDERR_FILENO, "standard error")(
      EscapeCiCommands(ReadAll(FromRange(log.get(), "the compiler's log", 0, UINT64_MAX))));
  for (size_t i = 0; i < outcomes.size(); ++i) {
    if (outcomes[i].failure)
      throw Error("cannot compile the race: " + lines[i][0] + " " + Summary(outcomes[i].failure));
  }
  if (lines.size() > commands.size()) RunCompilers(lines.subspan(commands.size()));
}

}  // namespace

std::vector<std::vector<Worker>> Compile(const Words& toolchains, const Words& files,
                                         const Words& extra, bool line_tables,
                                         const fs::path& folder) {
  // The installed folder of headers may be /usr/include, and naming that would put it before the
  // C++ library's own. So the compiler gets a folder that holds only ours.
  const fs::path include = folder / "include";
  MakeFolder(include);
  create_directory_symlink(Beside(kHeaderFolder, "algorace/race.h") / "algorace",
                           include / "algorace");
  const Words headers = {"-isystem", include};
  const fs::path libraries = Beside(kLibraryFolder, "libalgorace.so");
  const Words library = {
      libraries / "libalgorace.so", "-Xlinker", "-rpath", "-Xlinker", libraries, "-pthread"};
  // Several files are compiled separately, in parallel, unless `extra` has a word that is not a
  // flag. That may be another file, and then only the compiler knows what to do with it.
  const bool apart = files.size() > 1 && std::ranges::all_of(extra, IsFlag);
  std::vector<Words> compiles;
  std::vector<Words> links;
  std::vector<Words> compilers;
  for (const std::string& toolchain : toolchains) {
    const Words& compiler = compilers.emplace_back(WithOurFlags(toolchain, extra, line_tables));
    Words inputs = files;
    for (std::string& input : inputs) {
      if (!apart || !Pattern("\\.(cc|cpp|cxx)$").FoundIn(input)) continue;
      const std::string object = folder / (std::to_string(compiles.size()) + ".o");
      compiles.push_back(Joined({compiler,
                                 extra,
                                 headers,
                                 {"-Wno-unused-command-line-argument", "-pthread", "-c",
                                  std::exchange(input, object), "-o", object}}));
    }
    links.push_back(Joined({compiler,
                            inputs,
                            extra,
                            headers,
                            library,
                            {"-o", folder / std::to_string(links.size())}}));
  }
  RunCompilers(compiles);
  RunCompilers(links);
  std::vector<std::vector<Worker>> all;
  for (Words& flags : compilers) {
    flags.erase(flags.begin(), std::ranges::find_if(flags, IsFlag));
    std::ranges::copy_if(extra, std::back_inserter(flags), IsFlag);
    for (Worker& worker : all.emplace_back(WorkersOf({folder / std::to_string(all.size())}))) {
      for (Problem::Variant& variant : worker.problem.variants) {
        if (variant.toolchain.flags.empty()) variant.toolchain.flags = absl::StrJoin(flags, " ");
      }
    }
  }
  return all;
}

}  // namespace algorace
