#include "algorace/program/program_race.h"

#include <algorithm>
#include <deque>

#include "algorace/base/quote.h"
#include "algorace/os/terminal.h"
#include "algorace/rank/heats.h"

namespace algorace {
namespace {

Sampler InTurn(std::function<Outcome(size_t program, int core)> run) {
  return [run = std::move(run)](const Round& round) {
    std::map<size_t, Sample> samples;
    for (const size_t program : round.order) {
      const Outcome outcome = run(program, round.core);
      samples[program] = {
          {outcome.failure},
          {{Metric::kTime, outcome.seconds * 1e9}, {Metric::kPeakBytes, outcome.usage.peak_bytes}}};
    }
    return samples;
  };
}

}  // namespace

ProgramRace::ProgramRace(RaceResult start, Lineup all, Invocation started_as)
    : lineup(std::move(all)), result(std::move(start)), invocation(std::move(started_as)) {
  lineup.programs = StartedAlike(lineup.programs);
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
    if (annotate) annotate(trial, failure);
    Disqualify(result, program, failure, invocation);
  }
}

void ProgramRace::PrintFailures() const {
  for (const Entrant& entrant : result.entrants) {
    if (!entrant.failure.empty()) Print(Printable(entrant.name) + ": " + entrant.failure);
  }
}

void ProgramRace::Time(const std::function<Trial(const Heat&)>& trial_for,
                       std::optional<std::string_view> least, const Progress& progress) {
  std::deque<Trial> trials;
  std::vector<Sampler> samplers;
  for (const Heat& heat : result.heats) {
    if (Left().empty()) return;
    Trial& trial = trials.emplace_back(trial_for(heat));
    Record(trial);
    samplers.push_back(InTurn([&](size_t program, int core) {
      Outcome outcome = trial.Repeat(program, core);
      Record(trial);
      if (trial.failures.contains(program)) outcome.failure = trial.failures[program];
      return outcome;
    }));
  }
  TimeHeats(result, result.heats, samplers, progress);

  const SampleTable first = result.heats[0].table;
  Heat startup = {"", 0, first};
  if (least) {
    for (Side& side : startup.table) side.amounts.clear();
    const auto run = [&](size_t program, int core) {
      Program hurried = lineup.programs[program];
      hurried.timeout = std::ranges::max(first[program].Of(Metric::kTime)) / 1e9;
      return Outcome{.seconds = RunProgram(hurried, *least, size_t{1} << 20, core).outcome.seconds};
    };
    TimeHeats(result, {&startup, 1}, {InTurn(run)}, progress);
  }
  for (const size_t program : Left()) {
    const double time = std::min(*first[program].Typical(Metric::kTime),
                                 *startup.table[program].Typical(Metric::kTime));
    for (Heat& heat : result.heats) {
      Side& side = heat.table[program];
      side.At(Metric::kStartupTime) = {time};
      side.At(Metric::kPeakBytes) = {std::ranges::max(side.Of(Metric::kPeakBytes))};
    }
  }
}

}  // namespace algorace
