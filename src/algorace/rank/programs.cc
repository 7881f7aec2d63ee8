#include "algorace/rank/programs.h"

#include <algorithm>
#include <deque>

#include "algorace/base/quote.h"
#include "algorace/os/terminal.h"
#include "algorace/rank/heats.h"
#include "algorace/subjects/command/timer.h"

namespace algorace {
namespace {

// Runs the programs of a trial again on its input, and checks each answer anew.
class RepeatedTrial : public ProgramTimer {
 public:
  explicit RepeatedTrial(Trial& trial) : trial_(trial) {}

 private:
  std::map<size_t, Outcome> RunOnce(const Round& round) override {
    std::map<size_t, Outcome> outcomes;
    for (const size_t program : round.order) outcomes[program] = trial_.Repeat(program, round.core);
    return outcomes;
  }

  Trial& trial_;
};

// Runs programs on a minimal input. Only their time matters, so failures are ignored.
class Startups : public ProgramTimer {
 public:
  Startups(std::vector<Program> programs, std::string_view input)
      : programs_(std::move(programs)), input_(input) {}

 private:
  std::map<size_t, Outcome> RunOnce(const Round& round) override {
    constexpr size_t kMostOutputBytes = size_t{1} << 20;
    std::map<size_t, Outcome> outcomes;
    for (const size_t program : round.order) {
      outcomes[program].seconds =
          RunProgram(programs_[program], input_, kMostOutputBytes, round.core).outcome.seconds;
    }
    return outcomes;
  }

  std::vector<Program> programs_;
  std::string_view input_;
};

}  // namespace

ProgramRace::ProgramRace(RaceResult start, TrialSetup all, Invocation started_as)
    : lineup(std::move(all)), result(std::move(start)), invocation(std::move(started_as)) {
  lineup.programs = WithSameLauncher(lineup.programs);
  for (const Program& program : lineup.programs) result.entrants.push_back({program.command});
  for (Heat& heat : result.heats) heat.table.resize(lineup.programs.size());
  if (result.baseline.empty()) result.baseline = result.entrants[0].name;
}

std::vector<size_t> ProgramRace::Left() const {
  std::vector<size_t> left;
  for (size_t program = 0; program < result.entrants.size(); ++program) {
    if (result.entrants[program].failure.empty()) left.push_back(program);
  }
  return left;
}

void ProgramRace::Record(const Trial& trial) {
  for (auto [program, failure] : trial.failures) {
    if (!result.entrants[program].failure.empty()) continue;
    Annotate(trial, failure);
    Disqualify(result, program, failure, invocation);
  }
}

void ProgramRace::PrintFailures() const {
  for (const Entrant& entrant : result.entrants) {
    if (!entrant.failure.empty()) Print(Printable(entrant.name) + ": " + entrant.failure);
  }
}

void ProgramRace::Time(const std::vector<ProgramInput>& inputs,
                       std::optional<std::string_view> least) {
  std::deque<Trial> trials;
  std::vector<SharedSubject> subjects;
  for (const ProgramInput& input : inputs) {
    if (Left().empty()) return;
    Trial& trial = trials.emplace_back(lineup, input, Left());
    Record(trial);
    subjects.push_back(std::make_shared<RepeatedTrial>(trial));
  }
  TimeHeats(result, result.heats, subjects);
  for (const Trial& trial : trials) Record(trial);

  const SampleTable first = result.heats[0].table;
  Heat startup = {"", 0, first};
  if (least) {
    for (Side& side : startup.table) side.amounts.clear();
    std::vector<Program> hurried = lineup.programs;
    for (const size_t program : Left())
      hurried[program].timeout = std::ranges::max(first[program].Of(Metric::kTime)) / 1e9;
    TimeHeats(result, {&startup, 1}, {std::make_shared<Startups>(hurried, *least)});
  }
  for (const size_t program : Left()) {
    const double time = std::min(*first[program].MedianOf(Metric::kTime),
                                 *startup.table[program].MedianOf(Metric::kTime));
    for (Heat& heat : result.heats) {
      Side& side = heat.table[program];
      side.At(Metric::kStartupTime) = {time};
      side.At(Metric::kPeakBytes) = {std::ranges::max(side.Of(Metric::kPeakBytes))};
    }
  }
}

}  // namespace algorace
