#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "algorace/os/terminal.h"
#include "algorace/race/contests.h"

namespace algorace {
namespace {

constexpr size_t kRounds = 16;

}  // namespace

void TimeRace(const std::vector<Sampler>& samplers, Contest& contest, Race& race, double progress) {
  std::vector<Contender> contenders;
  std::vector<size_t> places;
  for (size_t i = 0; i < race.entries.size(); ++i) {
    if (!race.entries[i].skipped.empty()) continue;
    contenders.push_back({samplers[i]});
    places.push_back(i);
  }
  const std::string label = absl::StrCat(contest.problem, " ", race.workload, " ", race.size);
  for (size_t round = 0; round < kRounds; ++round) {
    ShowProgress(progress, absl::StrCat(label, " #", round + 1));
    RunRound(contenders, round);
  }
  for (size_t i = 0; i < contenders.size(); ++i) {
    const Status& status = contenders[i].status;
    Entry& entry = race.entries[places[i]];
    if (status.ok()) {
      // Five digits are far more than a sample is good for, and keep the file small.
      for (const double sample : contenders[i].samples) {
        entry.nanoseconds.push_back(std::stod(absl::StrFormat("%.5g", sample)));
      }
    } else if (status.kind == Status::kHung) {
      entry.skipped = absl::StrCat("too slow: ", status.message);
    } else {
      entry.skipped = "failed";
      contest.entrants[places[i]].failure = absl::StrCat(
          "failed on ", label, ": ",
          status.kind == Status::kAbsent ? "the suites lack it" : status.message, "\n");
    }
  }
}

}  // namespace algorace
