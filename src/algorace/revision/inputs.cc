#include "algorace/revision/inputs.h"

#include <pwd.h>
#include <unistd.h>

#include <cstring>
#include <fstream>
#include <map>
#include <regex>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "algorace/os/machine.h"
#include "algorace/os/pattern.h"
#include "algorace/revision/tools.h"

namespace algorace {
namespace {

namespace fs = std::filesystem;

constexpr size_t kLongestScript = size_t{1} << 18;
constexpr int kDeepestScript = 4;

// A package gives its files the same date on every machine.
std::string SizeAndDate(const fs::path& file) {
  std::error_code absent;
  return absl::StrCat(file.string(), " ", file_size(file, absent), " ",
                      last_write_time(file, absent).time_since_epoch().count());
}

std::string Content(const fs::path& file) {
  std::ifstream stream(file);
  return {std::istreambuf_iterator<char>(stream), {}};
}

// Reads scripts about as sh would, without running them.
class ScriptReader {
 public:
  explicit ScriptReader(const ReadCommitted& committed) : committed_(committed) {}

  // `home` is where a relative path may start, outside the tree.
  void Read(const std::string& script, fs::path home, int depth) {
    static const std::regex kWord(
        R"((>+[&|]?\s*|tee (-a )?)?((\\.|"[^"]*"|'[^']*'|[^\s;&|()<>`])+))");
    if (depth > kDeepestScript || script.size() > kLongestScript ||
        script.find('\0') != std::string::npos)
      return;
    for (const absl::string_view line : absl::StrSplit(script, '\n')) {
      const std::string text(line.substr(0, 4096));  // std::regex recurses on each character.
      for (std::sregex_iterator match(text.begin(), text.end(), kWord), end; match != end;
           ++match) {
        const std::string bare =
            absl::StrReplaceAll(match->str(3), {{"\"", ""}, {"'", ""}, {"\\", ""}});
        const std::string word = Expand(bare);
        if ((*match)[1].matched) {
          written_.insert(word);
          continue;
        }
        const std::pair<std::string, std::string> sides =
            absl::StrSplit(word, absl::MaxSplits('=', 1));
        if (!sides.second.empty()) assigned_[sides.first] = Expand(sides.second);
        // It may be a command in quotes, or a list.
        std::set<std::string> names =
            absl::StrSplit(absl::StrCat(bare, " ", word), absl::ByAnyChar(" \t=:,;&|()@"));
        names.insert({word, sides.second});
        for (const std::string& name : names) Follow(Expand(name), home, depth);
      }
    }
  }

  std::set<std::string> Facts() && {
    for (const auto& [file, stamp] : files_) {
      if (!written_.contains(file)) facts_.insert(stamp);
    }
    return std::move(facts_);
  }

  const std::map<std::string, fs::path> programs = ProgramsOnPath();

 private:
  std::string Expand(std::string word) {
    if (word.starts_with('~')) {
      const std::string user = word.substr(1, word.find('/') - 1);
      const passwd* other = getpwnam(user.c_str());
      word.replace(0, user.size() + 1, other != nullptr ? other->pw_dir : Variable("HOME"));
    }
    static const std::regex kVariable(R"(\$(\w+)|\$\{(\w+)(:?[-=]([^}]*))?[^}]*\})");
    std::string expanded;
    for (std::smatch match; std::regex_search(word, match, kVariable); word = match.suffix()) {
      const std::string name = match.str(1) + match.str(2);
      // The build has a working folder of its own.
      std::string value = name.ends_with("PWD") ? "." : Variable(name.c_str());
      if (!value.empty()) facts_.insert(absl::StrCat(name, "=", value));
      if (assigned_.contains(name)) value = assigned_[name];
      absl::StrAppend(&expanded, match.prefix().str(), value.empty() ? match.str(4) : value);
    }
    return expanded + word;
  }

  void Follow(const fs::path& name, fs::path& home, int depth) {
    static const Pattern kOfTheKernel("^/(proc|sys|dev)/");
    static const Pattern kOfTheSystem("^/(usr/)?s?bin/");
    if (name.empty() || name.native().starts_with('-') || kOfTheKernel.FoundIn(name)) return;
    std::error_code absent;
    if (name.is_absolute() && is_directory(name, absent)) home = name;  // As after cd.
    const auto program = programs.find(name);
    for (const fs::path& file :
         {name, home / name.relative_path(), program != programs.end() ? program->second : ""}) {
      if (!file.is_absolute() || !is_regular_file(file, absent) || files_.contains(file)) continue;
      const bool small = file_size(file, absent) <= kLongestScript;
      const std::string text = small ? Content(file) : "";
      files_[file] = small ? absl::StrCat(file.string(), " ", std::hash<std::string>()(text))
                           : SizeAndDate(file);
      if (!kOfTheSystem.FoundIn(file) && !written_.contains(file))
        Read(text, file.parent_path(), depth + 1);
    }
    const bool script = name.native().starts_with("./") || name.extension() == ".sh" ||
                        (depth == 0 && name.has_parent_path());
    if (script && name.is_relative() && in_tree_.insert(name).second)
      Read(committed_(name), "", depth + 1);
  }

  const ReadCommitted& committed_;
  std::set<std::string> facts_;
  std::map<std::string, std::string> assigned_;
  std::map<fs::path, std::string> files_;
  std::set<fs::path> written_;  // Such as a log, which changes with every build.
  std::set<fs::path> in_tree_;
};

}  // namespace

std::string DescribeInputs(const std::string& command, const ReadCommitted& committed) {
  const Pattern shaping(
      "^(CC|CXX|LD|(C|CXX|CPP|LD)FLAGS|CMAKE_[A-Z_]*|CPATH|C(PLUS)?_INCLUDE_PATH|"
      "(LD_)?LIBRARY_PATH|PKG_CONFIG_PATH)$");
  const Pattern tool(
      "(^|-)(cc|[cg]\\+\\+|gcc|clang(\\+\\+)?|icpx|nvcc|ld|cmake|meson)(-[0-9.]+)?$");
  ScriptReader reader(committed);
  reader.Read(command, "", 0);
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string name(*entry, std::strcspn(*entry, "="));
    if (shaping.FoundIn(name)) reader.Read("$" + name, "", 1);
  }
  for (const auto& [name, path] : reader.programs) {
    if (tool.FoundIn(name)) reader.Read(name, "", kDeepestScript);
  }
  std::set<std::string> facts = std::move(reader).Facts();
  for (const absl::string_view word :
       absl::StrSplit(Content("/etc/ld.so.cache"), '\0', absl::SkipEmpty())) {
    if (word[0] == '/') facts.insert(SizeAndDate(std::string(word)));
  }
  return absl::StrCat(command, "\n", ThisMachine().cpu, "\n", absl::StrJoin(facts, "\n"), kWrapper);
}

}  // namespace algorace
