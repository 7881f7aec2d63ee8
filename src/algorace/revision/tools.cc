#include "algorace/revision/tools.h"

#include <unistd.h>

#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "algorace/base/quote.h"
#include "algorace/os/files.h"
#include "algorace/os/pattern.h"

namespace algorace {

// Its arguments are a compiler's command. It leaves PATH, or ccache would come back to it.
const char* const kWrapper = R"sh(#!/bin/sh
here=${0%/*}
case $PATH in *"$here/PATH:"*) PATH=${PATH%%"$here/PATH:"*}${PATH#*"$here/PATH:"} ;; esac
case " $* " in *align-functions* | *".s "*) ;; *) set -- "$@" -falign-functions=64 ;; esac
case " $* " in *function-sections* | *".s "*) ;; *) set -- "$@" -ffunction-sections ;; esac
case " $* " in *" -"[cES]" "*) ;; *) printf '%s\0' "$PWD" "$@" >"$here/links/$$" ;; esac
exec "$@"
)sh";

namespace {

namespace fs = std::filesystem;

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

std::map<std::string, fs::path> ProgramsOnPath() {
  std::map<std::string, fs::path> programs;
  for (const absl::string_view folder : absl::StrSplit(Variable("PATH"), ':')) {
    std::error_code absent;
    for (const fs::directory_entry& file : fs::directory_iterator(std::string(folder), absent))
      programs.try_emplace(file.path().filename(), file);
  }
  return programs;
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
