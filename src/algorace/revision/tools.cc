#include "algorace/revision/tools.h"

#include <unistd.h>

#include <cstring>
#include <map>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "algorace/base/quote.h"
#include "algorace/os/files.h"
#include "algorace/os/machine.h"
#include "algorace/os/pattern.h"

namespace algorace {
namespace {

namespace fs = std::filesystem;

// Its arguments are a compiler's command. It leaves PATH, or ccache would come back to it.
constexpr const char* kWrapper = R"sh(#!/bin/sh
here=${0%/*}
case $PATH in *"$here/PATH:"*) PATH=${PATH%%"$here/PATH:"*}${PATH#*"$here/PATH:"} ;; esac
case " $* " in *align-functions* | *".s "*) ;; *) set -- "$@" -falign-functions=64 ;; esac
case " $* " in *function-sections* | *".s "*) ;; *) set -- "$@" -ffunction-sections ;; esac
case " $* " in *" -"[cES]" "*) ;; *) printf '%s\0' "$PWD" "$@" >"$here/links/$$" ;; esac
exec "$@"
)sh";

// Only the first of a name is ever run.
std::map<std::string, fs::path> ProgramsOnPath() {
  std::map<std::string, fs::path> programs;
  for (const absl::string_view folder : absl::StrSplit(Variable("PATH"), ':')) {
    std::error_code absent;
    for (const fs::directory_entry& file : fs::directory_iterator(std::string(folder), absent))
      programs.try_emplace(file.path().filename(), file);
  }
  return programs;
}

void WriteScript(const fs::path& path, const std::string& text) {
  MakeFolder(path.parent_path());
  WriteFile(path, text);
  permissions(path, fs::perms::owner_all);
}

// Returns whether it is a compiler. Its wrapper has its name and its date, by which ccache tells
// compilers apart.
bool Wrap(const fs::path& program, const fs::path& folder) {
  static const Pattern kCompiler(R"((^|-)(cc|[cg]\+\+|gcc|clang(\+\+)?)(-[0-9.]+)?$)");
  if (!kCompiler.FoundIn(program.filename()) || !program.is_absolute() ||
      access(program.c_str(), X_OK) != 0)
    return false;
  WriteScript(folder / program.filename(), "#!/bin/sh\nexec " +
                                               ShellWord((folder.parent_path() / "wrap").string()) +
                                               " " + ShellWord(program.string()) + " \"$@\"\n");
  last_write_time(folder / program.filename(), last_write_time(program));
  return true;
}

}  // namespace

std::string DescribeTools(const std::string& command) {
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
  for (const auto& [name, path] : ProgramsOnPath()) {
    if (words.contains(name) || tool.FoundIn(name)) stamp(path);
  }
  return absl::StrJoin(facts, "\n") + kWrapper;
}

Command WithWrappedCompilers(const std::string& command, const fs::path& folder) {
  MakeFolder(folder / "links");
  WriteScript(folder / "wrap", kWrapper);
  for (const auto& [name, path] : ProgramsOnPath()) Wrap(path, folder / "PATH");
  std::vector<std::string> variables = {"PATH=" + (folder / "PATH:").string() + Variable("PATH")};
  for (const std::string name : {"CC", "CXX"}) {
    const std::string value = Variable(name.c_str());
    const fs::path compiler = value.substr(0, value.find(' '));
    if (Wrap(compiler, folder / name)) {
      variables.push_back(name + "=" + (folder / name / compiler.filename()).string() +
                          value.substr(compiler.native().size()));
    }
  }
  // These reach a compiler that a CMake project names by its path.
  for (const char* step : {"C_COMPILER", "CXX_COMPILER", "C_LINKER", "CXX_LINKER"}) {
    const std::string name = absl::StrCat("CMAKE_", step, "_LAUNCHER");
    const std::string own = Variable(name.c_str());
    variables.push_back(
        absl::StrCat(name, "=", (folder / "wrap").string(), own.empty() ? "" : ";", own));
  }
  // These are for a command that names them, and are exported only if they were.
  const std::string flags =
      R"(CFLAGS="$CFLAGS -falign-functions=64" CXXFLAGS="$CXXFLAGS -falign-functions=64"; )";
  return {{"/bin/sh", "-c", flags + command}, variables};
}

}  // namespace algorace
