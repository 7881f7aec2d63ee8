#include "algorace/subjects/command/test_files.h"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "algorace/base/tokens.h"
#include "algorace/os/files.h"

namespace algorace {
namespace {

namespace fs = std::filesystem;

constexpr size_t kLargestTest = size_t{2} << 30;

// What a file is to its test. kAnswer (a.ans) is preferred to kOutput (a.out), because where a test
// has both, the latter is just some program's output. The code relies on this order.
enum class Role { kNone, kInput, kOutput, kAnswer };

Role RoleOf(const std::string& word) {
  static const std::map<std::string, Role> kRoles = {
      {"in", Role::kInput},       {"inp", Role::kInput},      {"input", Role::kInput},
      {"inputs", Role::kInput},   {"out", Role::kOutput},     {"output", Role::kOutput},
      {"outputs", Role::kOutput}, {"ans", Role::kAnswer},     {"answer", Role::kAnswer},
      {"answers", Role::kAnswer}, {"expected", Role::kAnswer}};
  const auto found = kRoles.find(absl::AsciiStrToLower(word));
  return found == kRoles.end() ? Role::kNone : found->second;
}

bool IsNumber(const std::string& text) { return std::ranges::all_of(text, absl::ascii_isdigit); }

struct TestFile {
  fs::path path;
  std::string key{};  // Its path without the words that give its role. Partners share this.
  Role role = Role::kNone;
};

// Removes the last word that gives a role from a name such as input01.txt, 01.out.txt or task.in.1,
// and sets `role` from it.
void TakeRoleFromWords(std::string& name, Role& role) {
  const auto letter = [](unsigned char c) { return absl::ascii_isalpha(c); };
  for (auto end = name.rbegin(); end != name.rend();) {
    end = std::find_if(end, name.rend(), letter);
    const auto start = std::find_if_not(end, name.rend(), letter);
    if (const Role named = RoleOf({start.base(), end.base()}); named != Role::kNone) {
      role = named;
      name.erase(start.base(), end.base());
      return;
    }
    end = start;
  }
}

// Whether a folder such as in/ has a sibling of the opposite role, such as out/.
bool HasTwin(const fs::path& folder) {
  const bool input = RoleOf(folder.filename()) == Role::kInput;
  return std::ranges::any_of(
      fs::directory_iterator(folder.parent_path()), [&](const fs::directory_entry& entry) {
        const Role role = RoleOf(entry.path().filename());
        return role != Role::kNone && (role == Role::kInput) != input && entry.is_directory();
      });
}

// Sets `role` from a file's name, and removes the part that gave it. A file of an unrelated type,
// such as input.cc, gets kNone even if its folder has a role.
void TakeRoleFromName(std::string& name, Role& role) {
  const std::string stem = fs::path(name).stem();
  const std::string extension =
      absl::AsciiStrToLower(name.substr(std::min(stem.size() + 1, name.size())));
  const bool numbered = extension.empty() || IsNumber(extension.substr(0, 1));
  if (extension == "a" || extension == "sol" || RoleOf(extension) != Role::kNone) {
    name = stem;
    role = RoleOf(extension) == Role::kNone ? Role::kAnswer : RoleOf(extension);
  } else if (role == Role::kNone && IsNumber(stem) && (extension.empty() || extension == "dat")) {
    name = stem;
    role = Role::kInput;
  } else if (!extension.empty() && numbered && (stem == "I" || stem == "O")) {
    name = extension;
    role = stem == "I" ? Role::kInput : Role::kOutput;
  } else if (numbered || extension == "txt" || extension == "dat") {
    TakeRoleFromWords(name, role);
  } else {
    role = Role::kNone;
  }
}

TestFile Classify(const fs::path& path, fs::path folder) {
  TestFile file = {path};
  Role by_folder = Role::kNone;
  for (const fs::path& part : path.lexically_relative(folder).parent_path()) {
    folder /= part;
    if (RoleOf(part) == Role::kNone) {
      file.key += part.string() + "/";
    } else {
      file.role = RoleOf(part);
      if (HasTwin(folder)) by_folder = file.role;
    }
  }
  std::string name = path.filename();
  TakeRoleFromName(name, file.role);
  if (by_folder != Role::kNone) file.role = by_folder;
  if (file.role == Role::kNone && fs::exists(path.string() + ".a")) file.role = Role::kInput;
  file.key += name;
  return file;
}

// Whether the file is an ELF file or a static library. Those have names such as a.out and lib.a,
// which look like answers.
bool IsCompiled(const fs::path& path) {
  constexpr size_t kMagicBytes = 7;  // The length of the longer signature.
  const std::string start = ReadAll(FromRange(Open(path, O_RDONLY).get(), path, 0, kMagicBytes));
  return start.starts_with("\177ELF") || start == "!<arch>";
}

std::map<std::string, std::vector<TestFile>> GroupByKey(const fs::path& folder,
                                                        const std::vector<std::string>& skipped) {
  std::map<std::string, std::vector<TestFile>> groups;
  if (!fs::is_directory(folder)) return groups;
  for (fs::recursive_directory_iterator entry(folder,
                                              fs::directory_options::follow_directory_symlink);
       entry != end(entry); ++entry) {
    const std::string name = entry->path().filename();
    if (name.starts_with('.') || (entry.depth() == 0 && std::ranges::count(skipped, name) > 0)) {
      entry.disable_recursion_pending();
    } else if (!entry->is_directory()) {
      const TestFile file = Classify(entry->path(), folder);
      if (file.role != Role::kNone && !IsCompiled(file.path))
        groups[absl::AsciiStrToLower(file.key)].push_back(file);
    }
  }
  return groups;
}

}  // namespace

std::vector<TestPaths> FindTests(const fs::path& folder, const std::vector<std::string>& skipped) {
  std::vector<TestPaths> tests;
  for (auto& [key, files] : GroupByKey(folder, skipped)) {
    std::ranges::sort(files, {},
                      [](const TestFile& file) { return std::tie(file.role, file.path); });
    const auto answers = std::ranges::upper_bound(files, Role::kInput, {}, &TestFile::role);
    if (answers == files.begin()) tests.push_back({{}, answers->path});
    for (auto input = files.begin(); input != answers; ++input) {
      // Prefer an answer with the same letter case, then one in the same folder, then kAnswer.
      const auto best =
          std::ranges::max_element(answers, files.end(), {}, [&](const TestFile& answer) {
            return std::tuple(answer.key == input->key,
                              answer.path.parent_path() == input->path.parent_path(), answer.role);
          });
      tests.push_back({input->path, best == files.end() ? fs::path() : best->path});
    }
  }
  return tests;
}

void RequirePartners(const std::vector<TestPaths>& tests) {
  std::vector<std::string> lone;
  for (const auto& [input, answer] : tests) {
    if (input.empty()) lone.push_back(answer.string() + " has no input");
    if (answer.empty()) lone.push_back(input.string() + " has no answer");
  }
  if (lone.empty()) return;
  constexpr size_t kMostListed = 10;
  if (lone.size() > kMostListed)
    lone[kMostListed - 1] =
        "and so for " + std::to_string(lone.size() - (kMostListed - 1)) + " more";
  lone.resize(std::min<size_t>(lone.size(), kMostListed));
  throw Error(absl::StrJoin(lone, "; ") + " (expected pairs such as a.in and a.out)");
}

Test ReadTest(const TestPaths& paths) {
  const auto read = [](const fs::path& path) {
    std::string text = ReadText(path, kLargestTest);
    if (IsBlank(text)) throw Error(path.string() + " is empty, so it tests nothing");
    return text;
  };
  return {read(paths.input), read(paths.answer)};
}

bool WriteTest(const fs::path& stem, std::string_view input, std::string_view expected) {
  const std::map<fs::path, std::string_view> files = {{stem.string() + ".in", input},
                                                      {stem.string() + ".out", expected}};
  const Descriptor lock = Open(fs::absolute(stem).parent_path(), O_RDONLY);
  flock(lock.get(), LOCK_EX);
  const InterruptGuard both_or_neither;
  for (const auto& [path, text] : files) {
    if (fs::exists(path) && ReadText(path, kLargestTest) != text) return false;
  }
  for (const auto& [path, text] : files) {
    if (!text.empty() || path.extension() == ".in") WriteFile(path, text);
  }
  return true;
}

}  // namespace algorace
