#include "algorace/subjects/benchmark/whole_suite.h"

#include <algorithm>

#include "algorace/base/quote.h"
#include "algorace/measure/intervals.h"
#include "algorace/subjects/benchmark/run.h"

namespace algorace {

// One benchmark's view of the shared runs. It also watches the benchmark's own rounds, since a
// crash or a hang there would end a run of the whole suite too.
class WholeSuiteRuns::Member : public WrappedSubject {
 public:
  Member(SharedSubject alone, WholeSuiteRuns& runs, std::string name)
      : WrappedSubject(std::move(alone)), runs_(runs), name_(std::move(name)) {}

  bool Supports(Stage stage) const override {
    if (stage != Stage::kWholeSuite) return inner().Supports(stage);
    return runs_.names_.size() > 1 && runs_.obstacle_.empty() && !left_out_;
  }

  Samples Take(const Round& round) override {
    if (round.stage == Stage::kWholeSuite) return TakeFromWholeRuns(round);
    Samples samples = inner().Take(round);
    for (const auto& [side, sample] : samples) {
      const Failure::Kind kind = sample.failure.kind;
      const bool fatal = sample.failure && kind != Failure::kAbsent && kind != Failure::kSkipped &&
                         kind != Failure::kReported;
      // A failure beside the other side, or under Valgrind, says nothing of a plain run.
      if (fatal && round.sharing != Sharing::kAtOnce && !round.counted)
        runs_.obstacle_ = Quote(name_, 100) + " " + Summary(sample.failure) + " when it ran alone";
    }
    return samples;
  }

 private:
  Samples TakeFromWholeRuns(const Round& round) {
    Samples samples;
    for (const size_t side : round.order) {
      if (!Supports(round.stage)) break;
      const auto& [failure, recording] = runs_.RunOf(side, round);
      left_out_ |= !failure && !recording.benchmarks.contains(name_);
      if (left_out_) break;
      const Recorded row = failure ? Recorded{failure} : recording.benchmarks.at(name_);
      left_out_ |= side == 0 && row.failure;
      Sample& sample = samples[side] = {{row.failure}};
      sample.failure.where = "with all benchmarks in one process";
      if (!row.failure) sample.amounts[Metric::kTime] = Median(row.times());
    }
    return Supports(round.stage) ? samples : Samples();
  }

  WholeSuiteRuns& runs_;
  std::string name_;
  bool left_out_ = false;  // Whether a whole run lacks it, or it fails there on the first side.
};

SharedSubject WholeSuiteRuns::Join(SharedSubject alone, const std::string& name) {
  return std::make_shared<Member>(std::move(alone), *this, name);
}

const WholeSuiteRuns::Run& WholeSuiteRuns::RunOf(size_t side, const Round& round) {
  const std::pair key = {*round.placement, side};
  if (runs_.contains(key)) return runs_[key];
  SuiteRun run(*suites_[side], side, round);
  const Command command = run.Start(filter_.empty() ? "." : filter_, names_);
  Run whole;
  whole.failure = run.Read(round.Run({{side, command}})[side], whole.recording);
  if (whole.failure && side == 0) obstacle_ = "BASE then " + Summary(whole.failure);
  return runs_[key] = std::move(whole);
}

}  // namespace algorace
