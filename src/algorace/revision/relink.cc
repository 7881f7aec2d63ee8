#include "algorace/revision/relink.h"

#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <mutex>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "algorace/os/files.h"
#include "algorace/os/pattern.h"
#include "algorace/suite/libraries.h"

namespace algorace {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

struct Link {
  fs::path folder;
  fs::path objects;  // A folder for what it compiles on the way.
  Words words{};     // Without the output.
  fs::path output = "a.out";
};

// The newest first, since it may have written over another.
std::vector<Link> ReadLinks(const fs::path& tools) {
  std::multimap<fs::file_time_type, fs::path, std::greater<>> files;
  for (const fs::directory_entry& note : fs::directory_iterator(tools / "links"))
    files.emplace(note.last_write_time(), note);
  std::vector<Link> links;
  for (const auto& [time, path] : files) {
    std::ifstream note(path);
    std::string word;
    std::getline(note, word, '\0');
    Link link = {word, tools / "objects" / path.filename()};
    while (std::getline(note, word, '\0')) {
      if (word == "-o" && std::getline(note, word, '\0')) {
        link.output = word;
      } else {
        link.words.push_back(word);
      }
    }
    link.output = link.folder / link.output;
    if (is_regular_file(link.output)) links.push_back(link);
  }
  return links;
}

// Other runs may share the build, so `output` appears whole or not at all.
void Make(const Link& link, Words words, const Words& flags, const fs::path& output) {
  MakeFolder(output.parent_path());
  const TemporaryFolder drafts(output.parent_path());
  words.insert(words.end(), flags.begin(), flags.end());
  words.insert(words.end(), {"-o", drafts.path() / "draft"});
  const Outcome outcome =
      Run({.arguments = words, .folder = link.folder, .timeout = 3600, .tidied = true});
  if (outcome.failure) throw Error("the link with lld " + Summary(outcome.failure));
  rename(drafts.path() / "draft", output);
}

// A link may name sources, which are then compiled once and not for every layout. After -x, an
// object would be taken for a source too.
Words WithObjects(const Link& link) {
  static const Pattern kSource(R"(\.(c|cc|cpp|cxx|c\+\+|C|s|S)$)");
  Words words = link.words;
  Words compiler;
  std::vector<size_t> sources;
  for (size_t i = 0; i < words.size(); ++i) {
    if (words[i].starts_with("-x")) return words;
    if (i > 0 && kSource.FoundIn(words[i]) && words[i][0] != '-' && words[i - 1] != "-include") {
      sources.push_back(i);
    } else {
      compiler.push_back(words[i]);
    }
  }
  for (const size_t i : sources) {
    const fs::path object = link.objects / absl::StrCat(i, ".o");
    if (!exists(object)) Make(link, compiler, {"-w", "-c", words[i]}, object);
    words[i] = object;
  }
  return words;
}

// Returns false if no link made `original`, or a file that it is a copy of.
bool Shuffle(const std::vector<Link>& links, const fs::path& original, size_t layout,
             const fs::path& shuffled) {
  const auto made_it = [&](const Link& link) { return SameBytes(link.output, original); };
  const auto link = std::ranges::find_if(links, made_it);
  if (link == links.end()) return false;
  Make(*link, WithObjects(*link),
       {"-w", "-fuse-ld=lld", "-Wl,--strip-debug",
        absl::StrCat("-Wl,--shuffle-sections=.text*=", layout + 1)},
       shuffled);
  return true;
}

// Layouts stay with the build. The executable lies beside the original, where it may look for data.
Suite Relinked(const std::vector<Link>& links, const fs::path& tools, const Suite& original,
               size_t layout) {
  Suite suite = original;
  absl::StrAppend(&suite.path, ".layout", layout);
  const fs::path libraries = tools / absl::StrCat("layout", layout);
  suite.library_path.insert(suite.library_path.begin(), libraries);
  static std::mutex mutex;
  const std::lock_guard one_at_a_time(mutex);
  if (fs::exists(suite.path)) return suite;
  for (const auto& [name, path] : LibrariesOf(original))
    Shuffle(links, path, layout, libraries / name);
  if (Shuffle(links, original.path, layout, suite.path)) return suite;
  throw Error("the suite is not as a link by gcc or clang left it");
}

// A copy of the tree, made of hard links. What a command starts is not known, so all programs are
// relinked unless it names some.
std::shared_ptr<const Workplace> RelinkedTree(const std::vector<Link>& links,
                                              const Workplace& original, const std::string& command,
                                              size_t layout) {
  struct Copy : Workplace {
    explicit Copy(const fs::path& parent) : scratch(parent) { folder = scratch.path(); }
    TemporaryFolder scratch;
  };
  const auto copy = std::make_shared<Copy>(original.folder.parent_path());
  fs::copy(original.folder, copy->folder,
           fs::copy_options::recursive | fs::copy_options::copy_symlinks |
               fs::copy_options::create_hard_links);
  for (const fs::path& home : original.library_path)
    copy->library_path.push_back(copy->folder / home.lexically_relative(original.folder));

  std::vector<fs::path> programs;
  for (const fs::directory_entry& file : fs::recursive_directory_iterator(copy->folder)) {
    const auto made = [&](const Link& link) { return SameBytes(link.output, file); };
    if (!file.is_symlink() && access(file.path().c_str(), X_OK) == 0 &&
        std::ranges::any_of(links, made))
      programs.push_back(file);
  }
  if (programs.empty()) throw Error("no program is as a link by gcc or clang left it");
  const auto named = [&](const fs::path& file) {
    return absl::StrContains(command, file.filename().string());
  };
  const bool any_named = std::ranges::any_of(programs, named);
  for (const fs::path& file : programs) {
    if (!any_named || named(file) || absl::StrContains(file.filename().string(), ".so"))
      Shuffle(links, file, layout, file);
  }
  return copy;
}

}  // namespace

void NoteLinks(const fs::path& tools, Build& build) {
  const std::vector<Link> links = ReadLinks(tools);
  for (const Link& link : links) {
    if (std::ranges::count(link.words, "-shared") > 0)
      build.place.library_path.push_back(link.output.parent_path());
  }
  build.place.relink = std::bind_front(RelinkedTree, links, build.place);
  for (Suite& suite : build.suites) {
    suite.built_libraries = build.place.library_path;
    suite.relink = std::bind_front(Relinked, links, tools);
  }
}

}  // namespace algorace
