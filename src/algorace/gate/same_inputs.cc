#include "algorace/gate/same_inputs.h"

#include <algorithm>
#include <fstream>
#include <map>
#include <set>

#include "algorace/os/files.h"

namespace algorace {
namespace {

namespace fs = std::filesystem;

fs::path TopOf(const Build& build) {
  return build.top.empty() ? weakly_canonical(fs::path(build.suites[0].path)).parent_path()
                           : build.top;
}

std::set<std::pair<fs::path, fs::file_type>> Listing(const fs::path& folder) {
  std::set<std::pair<fs::path, fs::file_type>> entries;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder))
    entries.emplace(entry.path().filename(), entry.symlink_status().type());
  return entries;
}

// The kernel opens a script's interpreter itself, so a trace does not show which one a relative
// path has led to.
bool HasRelativeInterpreter(const fs::path& file) {
  std::ifstream text(file);
  char first = 0;
  return text.get() == '#' && text.get() == '!' && text >> first && first != '/';
}

bool AreAlike(const fs::path& base, const fs::path& head, bool opened) try {
  const auto target = [](const fs::path& path) {
    return is_symlink(path) ? read_symlink(path) : fs::path();
  };
  if (status(base).type() != status(head).type() || target(base) != target(head)) return false;
  if (is_directory(base)) return !opened || Listing(base) == Listing(head);
  return status(base).permissions() == status(head).permissions() && SameBytes(base, head) &&
         !HasRelativeInterpreter(base);
} catch (const fs::filesystem_error&) {
  return false;
}

}  // namespace

SameInputs::SameInputs(const Build& base, const Build& head)
    : base_(base), head_(head), base_top_(TopOf(base)), head_top_(TopOf(head)) {}

bool SameInputs::Possible() const {
  const auto same = [](const Suite& one, const Suite& other) {
    return SameBytes(one.path, other.path);
  };
  return !base_.failed() && std::ranges::equal(base_.suites, head_.suites, same);
}

bool SameInputs::Hold(const Observed& base, const Observed& head) const {
  if (!base.inputs || !head.inputs || base.files.empty()) return false;
  // A path that both sides use has not changed during either run, and so is the same for both. The
  // folders on the way to a side differ only in their names.
  const auto own_inputs = [](const Observed& run, const Observed& other, const Path& top) {
    std::map<Path, bool> inputs = *run.inputs;
    std::erase_if(inputs, [&](const auto& input) {
      const auto shared = other.inputs->find(input.first);
      return (shared != other.inputs->end() && *shared == input) ||
             (!input.second && IsWithin(top, input.first));
    });
    return inputs;
  };
  std::map<Path, bool> expected;
  for (const auto& [path, opened] : own_inputs(base, head, base_top_)) {
    if (!AreAlike(path, InHead(path), opened)) return false;
    expected[InHead(path)] = opened;
  }
  return expected == own_inputs(head, base, head_top_);
}

SameInputs::Path SameInputs::InHead(const Path& path) const {
  if (base_.top.empty() && path == base_.suites[0].path) return head_.suites[0].path;
  if (!IsWithin(path, base_top_)) return path;
  return head_top_.native() + path.native().substr(base_top_.native().size());
}

}  // namespace algorace
