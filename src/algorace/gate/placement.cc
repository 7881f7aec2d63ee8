#include "algorace/gate/placement.h"

#include "absl/strings/str_format.h"
#include "algorace/os/elf.h"

namespace algorace {
namespace {

// Relinking is given up if one layout of all files takes longer, since a gate needs 20 or more.
constexpr double kMostSecondsPerLink = 5;
// How often a subject may try to run on the first layout. It may be flaky regardless of the link.
constexpr int kTriesOfALink = 3;

}  // namespace

bool ShuffledLinks::Next() try {
  if (!std::exchange(started_, true)) {
    Start();
  } else if (!relinker_.empty()) {
    relinker_.Shuffle();
  }
  if (relinker_.empty()) return false;
  ++links_;
  return true;
} catch (const Stopped&) {
  throw;
} catch (const Error& error) {
  obstacle_ = error.what();
  relinker_.Restore();
  return false;
}

// Finds the files to relink, makes the first layout, and checks that every subject still runs. A
// failure here is not a side's fault, so it throws Error, which Next() turns into a warning.
void ShuffledLinks::Start() {
  bool built_any = false;
  for (const size_t side : {kBase, kHead}) {
    const Build& build = *builds_[side];
    if (!build.record || observer_.working.empty()) return;
    std::set<std::filesystem::path> files = observer_.own_files[side];
    for (const Suite& suite : build.suites)
      files.insert(std::filesystem::weakly_canonical(suite.path));
    for (const std::filesystem::path& file : files) {
      if (!ReadSection(file, ".text") || build.record->sources.contains(file)) continue;
      relinker_.Add(side, build.record->links, file);
      built_any = true;
    }
  }
  if (!built_any) return;
  if (relinker_.empty())
    throw Error(
        "no program was linked by gcc or clang, or each was changed after its link, as by strip");
  const double start = Now();
  relinker_.Shuffle();
  if (Now() - start > kMostSecondsPerLink)
    throw Error(absl::StrFormat("one link of both sides takes %.0f s", Now() - start));
  for (const SharedSubject& subject : observer_.working) {
    for (const size_t side : {kBase, kHead}) {
      for (int tries = 1;; ++tries) {
        const Failure failure = subject->Take(TrialRound({side}, Stage::kShort))[side].failure;
        if (!failure) break;
        if (tries == kTriesOfALink) throw Error("after a link with lld, a run " + Summary(failure));
      }
    }
  }
}

void ShuffledLinks::Report(GateResult& result) const {
  result.links = links_;
  if (obstacle_.empty()) return;
  result.warnings.push_back(
      "The sides were timed as they were built, so code that only moved can look slower or faster. "
      "They could not be relinked: " +
      obstacle_ + ".");
}

}  // namespace algorace
