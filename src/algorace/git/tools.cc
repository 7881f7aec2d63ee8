#include "algorace/git/tools.h"

#include <unistd.h>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "algorace/base/build.h"
#include "algorace/base/quote.h"
#include "algorace/os/files.h"
#include "algorace/os/pattern.h"

namespace algorace {
namespace {

namespace fs = std::filesystem;

constexpr const char* kCompilerName = R"((^|-)(cc|[cg]\+\+|gcc|clang(\+\+)?)(-[0-9.]+)?$)";

bool IsCompiler(const fs::path& program) {
  static const Pattern kCompiler(kCompilerName);
  return kCompiler.FoundIn(program.filename()) && program.is_absolute() &&
         access(program.c_str(), X_OK) == 0;
}

std::vector<std::string> FoldersOnPath() { return absl::StrSplit(Variable("PATH"), ':'); }

void WriteScript(const fs::path& path, std::string_view text) {
  WriteFile(path, text);
  permissions(path, fs::perms::owner_all);
}

// CMake looks for tools such as ar and clang-scan-deps beside the compiler, and beside the file
// that the compiler is a link to. So the folder of a wrapper mirrors that of its compiler.
void Mirror(const fs::path& folder, const fs::path& mirror) {
  if (exists(mirror)) return;
  MakeFolder(mirror);
  std::error_code unreadable;
  for (const fs::path& file : fs::directory_iterator(folder, unreadable))
    create_symlink(file, mirror / file.filename());
}

}  // namespace

CompilerWrappers::CompilerWrappers(fs::path folder) : folder_(std::move(folder)) {
  MakeFolder(folder_ / "PATH");
  WriteScript(folder_ / "wrap", kCompilerWrapper);
  WriteScript(folder_ / "algorace-preprocess", kPreprocessorCheck);
  for (const std::string& place : FoldersOnPath()) {
    std::error_code absent;
    for (const fs::path& program : fs::directory_iterator(place, absent)) {
      if (IsCompiler(program) && !exists(folder_ / "PATH" / program.filename()))
        Wrap(program, "PATH");
    }
  }
  variables_ = {"PATH=" + (folder_ / "PATH:").string() + Variable("PATH")};
  for (const std::string name : {"CC", "CXX"}) {
    const std::string value = Variable(name.c_str());
    const fs::path compiler = value.substr(0, value.find(' '));
    if (!IsCompiler(compiler)) continue;
    Mirror(compiler.parent_path(), folder_ / name);
    Wrap(compiler, name);
    variables_.push_back(name + "=" + (folder_ / name / compiler.filename()).string() +
                         value.substr(compiler.native().size()));
  }
  // These reach a compiler that a CMake project names by its path.
  for (const char* step : {"C_COMPILER", "CXX_COMPILER", "C_LINKER", "CXX_LINKER"}) {
    const std::string name = absl::StrCat("CMAKE_", step, "_LAUNCHER");
    const std::string own = Variable(name.c_str());
    variables_.push_back(
        absl::StrCat(name, "=", (folder_ / "wrap").string(), own.empty() ? "" : ";", own));
  }
  // In its direct mode, ccache overlooks a new header that shadows an old one of the same name.
  variables_.insert(variables_.end(), {"CCACHE_NODIRECT=1", "CCACHE_NODEPEND=1"});
}

// Writes a wrapper for a compiler in the subfolder `place`. The wrapper gets the compiler's name
// and modification time, because a ccache that the build runs itself tells compilers apart by
// those.
void CompilerWrappers::Wrap(const fs::path& program, const std::string& place) const {
  const fs::path real_folder = canonical(program).parent_path();
  const fs::path mirror =
      folder_ / (place + absl::StrReplaceAll(real_folder.string(), {{"/", "-"}}));
  const fs::path wrapper = mirror / program.filename();
  // A folder such as /usr/bin is slow to mirror, and its tools are found through PATH anyway.
  if (std::ranges::count(FoldersOnPath(), real_folder.string()) == 0) Mirror(real_folder, mirror);
  MakeFolder(mirror);
  WriteScript(wrapper, "#!/bin/sh\nexec " + ShellWord((folder_ / "wrap").string()) + " " +
                           ShellWord(program.string()) + " \"$@\"\n");
  last_write_time(wrapper, last_write_time(program));
  remove(folder_ / place / program.filename());
  create_symlink(wrapper, folder_ / place / program.filename());
}

Command CompilerWrappers::Around(const std::string& script, const fs::path& top,
                                 const fs::path& links, bool line_tables) const {
  MakeFolder(links);
  WriteFile(folder_ / "settings",
            absl::StrCat("top=", ShellWord(top.string()), " links=", ShellWord(links.string()),
                         " line_tables=", line_tables ? "true" : "false",
                         " compiler_name=", ShellWord(kCompilerName),
                         " ccache_disabled=", ShellWord(Variable("CCACHE_DISABLE")), "\n"));
  return {{"bash", "-e", "-c", script}, variables_};
}

}  // namespace algorace
