#include "algorace/git/relink.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <optional>

#include "absl/strings/str_cat.h"
#include "algorace/os/elf.h"
#include "algorace/os/pattern.h"
#include "algorace/os/process.h"
#include "algorace/os/resources.h"

namespace algorace {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

constexpr double kLinkTimeout = 3600;

// Where each side's program starts if it is not position-independent. Sides at the same addresses
// would confuse the branch predictor. The two differ below 16 MiB as well, since a branch predictor
// may ignore the higher bits.
constexpr std::array kImageBases = {0x400000, 0x4B50000};

// Parses a wrapper's record: the working directory and then the words, separated by NULs.
Link ReadLink(const fs::path& path) {
  std::ifstream note(path);
  std::string word;
  std::getline(note, word, '\0');
  Link link = {word, path};
  while (std::getline(note, word, '\0')) {
    if (word == "-o" && std::getline(note, word, '\0')) {
      link.output = word;
    } else {
      link.words.push_back(word);
    }
  }
  link.output = link.folder / link.output;
  return link;
}

// Finds the recorded link whose output has the bytes of `file`. If there are several, it takes the
// newest, which may have overwritten the others' output.
std::optional<Link> LinkOf(const fs::path& links, const fs::path& file) {
  std::optional<Link> newest;
  for (const fs::path& note : fs::directory_iterator(links)) {
    if (note.has_extension()) continue;
    const Link link = ReadLink(note);
    if (SameBytes(link.output, file) &&
        (!newest || last_write_time(note) > last_write_time(newest->note)))
      newest = link;
  }
  return newest;
}

fs::path DerivedFile(const Link& link, const std::string& suffix) {
  return link.note.string() + "." + suffix;
}

// The command that repeats a link with extra flags and another output, and without warnings.
Command Repeat(const Link& link, Words flags, const fs::path& output) {
  Words words = link.words;
  flags.insert(flags.end(), {"-w", "-o", output});
  words.insert(std::ranges::find(words, "--"), flags.begin(), flags.end());
  return {.arguments = words, .folder = link.folder, .timeout = kLinkTimeout, .own_tmpdir = true};
}

// Replaces the source files on a link's command line by objects, so that they are compiled once and
// not for every layout.
Link WithObjects(Link link) {
  static const Pattern kSource(R"(^[^-].*\.(c|cc|cpp|cxx|c\+\+|C|s|S)$)");
  Link compiler = {link.folder, link.note};
  std::map<size_t, std::string> sources;  // By position, with the language that -x gives them.
  std::string language = "none";
  Words& words = link.words;
  for (size_t i = 0; i < words.size(); ++i) {
    if (words[i] == "-x" && i + 1 < words.size()) {
      language = std::exchange(words[++i], "none");
    } else if (words[i].starts_with("-x")) {
      language = std::exchange(words[i], "-xnone").substr(2);
    } else if (i > 0 && kSource.FoundIn(words[i]) && words[i - 1] != "-include") {
      sources[i] = language;
    } else {
      compiler.words.push_back(words[i]);
    }
  }
  for (const auto& [i, own_language] : sources) {
    const fs::path object = DerivedFile(link, absl::StrCat(i, ".o"));
    if (!exists(object)) Run(Repeat(compiler, {"-c", "-x", own_language, words[i]}, object));
    words[i] = object;
  }
  return link;
}

}  // namespace

// A link is faithful if repeating it gives the same bytes. That fails if the build has since
// changed an object or the product, as strip does. With -fno-lto it also fails for gcc's LTO
// objects, of which lld would silently take the half that is not optimised.
void Relinker::Add(size_t side, const fs::path& links, const fs::path& file) {
  const std::optional<Link> noted = LinkOf(links, file);
  if (!noted) return;
  const Link link = WithObjects(*noted);
  const fs::path repeated = DerivedFile(link, "repeated");
  if (Run(Repeat(link, {"-fno-lto"}, repeated)).failure || !SameBytes(repeated, file)) {
    throw Error("repeating the link of " + file.filename().string() +
                " gives another file, as it does after strip or link-time optimisation");
  }
  if (links_.contains(file)) return;
  Link& kept = links_[file] = link;
  kept.note += absl::StrCat(".", links_.size());  // A link may have made several copies.
  if (FixedEntryAddress(file)) {
    kept.words.insert(std::ranges::find(kept.words, "--"),
                      absl::StrCat("-Wl,--image-base=", kImageBases.at(side)));
  }
  remove(DerivedFile(kept, "original"));
  create_hard_link(file, DerivedFile(kept, "original"));
}

// Both sides get one seed. Where they have the same functions they then have the same order, and
// much of the effect of that order cancels within a pair.
void Relinker::Shuffle() {
  const Words flags = {"-fuse-ld=lld", "-Wl,--strip-debug", "-Wl,-z,nostart-stop-gc",
                       absl::StrCat("-Wl,--shuffle-sections=.text*=", ++seed_)};
  const size_t cores = UsableCores().size();
  for (auto next = links_.begin(); next != links_.end();) {
    std::vector<Command> commands;
    for (; next != links_.end() && commands.size() < cores; ++next)
      commands.push_back(Repeat(next->second, flags, DerivedFile(next->second, "shuffled")));
    for (const Outcome& outcome : RunTogether(commands)) {
      if (outcome.failure) throw Error("the link with lld " + Summary(outcome.failure));
    }
  }
  for (const auto& [file, link] : links_) {
    // With a new date, a command that runs make would build again.
    last_write_time(DerivedFile(link, "shuffled"), last_write_time(file));
    rename(DerivedFile(link, "shuffled"), file);
  }
}

void Relinker::Restore() noexcept {
  std::error_code gone;
  for (const auto& [file, link] : std::exchange(links_, {}))
    rename(DerivedFile(link, "original"), file, gone);
}

}  // namespace algorace
