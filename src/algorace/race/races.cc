#include "algorace/race/races.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "algorace/os/resources.h"
#include "algorace/race/count.h"
#include "algorace/race/verify.h"
#include "algorace/stats/intervals.h"
#include "algorace/stats/rounds.h"

namespace algorace {
namespace {

// A pool is at least this much work for the fastest variant. With a third of it, a branch
// predictor learns enough in one pass to make the next pass of a sort a tenth faster.
constexpr double kSampleSeconds = 3e-4;

// An interruption can cost a tenth of that, but it seldom hits the same place twice. So a round
// takes the pool in slices, twice over unless that takes long, and each slice's better time counts.
constexpr double kSliceSeconds = 2.5e-5;
constexpr double kMostSlices = 16;
constexpr double kTwiceSeconds = 0.1;

constexpr double kWitnessSteps = 1e5;  // `verify` goes further with slow variants.

// One variant under one toolchain.
struct Seat {
  size_t worker;
  size_t variant;
};

class Races {
 public:
  Races(const std::vector<Worker>& workers, const RaceRules& rules, const Progress& progress)
      : workers_(workers), rules_(rules), progress_(progress) {}

  RacedProblem Run() && {
    const Problem& problem = workers_[0].problem;
    results_ = {problem.name, "kernel", problem.item, problem.judge_size, rules_.baseline};
    results_.summary = problem.summary;
    for (size_t worker = 0; worker < workers_.size(); ++worker) Admit(worker);
    for (size_t race = 0; race < plans_[0].size(); ++race) Lay(race);
    CountComparisons(results_);
    if (rules_.metrics.time) TimeAll();
    for (size_t worker = 0; rules_.metrics.NeedsValgrind() && worker < workers_.size(); ++worker) {
      CountAll(worker);
    }
    KeepBaselineSound(results_);
    return std::move(results_);
  }

 private:
  // Checks a worker's variants, and seats them.
  void Admit(size_t index) {
    const Worker& worker = workers_[index];
    CheckJob job = {.sizes = rules_.sizes,
                    .seed = rules_.seed,
                    .sample_seconds = kSampleSeconds,
                    .most_steps = kWitnessSteps};
    for (const std::string& name : rules_.workloads) {
      job.workloads.push_back(FindWorkload(worker.problem, name));
    }
    for (size_t variant = 0; variant < worker.problem.variants.size(); ++variant) {
      const std::string& name = worker.problem.variants[variant].name;
      if (rules_.variants.empty() || std::ranges::count(rules_.variants, name) > 0 ||
          RacedName(worker, name) == rules_.baseline) {
        job.variants.push_back(variant);
      }
    }
    job.timed = job.variants;
    const Verified verified = Verify(worker, job, progress_);
    plans_.push_back(verified.survivors.plans);
    results_.real_time |= verified.survivors.real_time;

    for (size_t variant = 0; variant < worker.problem.variants.size(); ++variant) {
      // A reference that fails leaves all the others less sure, so that is shown unasked.
      const auto failure = verified.failures.find(variant);
      const bool failed = failure != verified.failures.end();
      if (std::ranges::count(job.timed, variant) == 0 && !(failed && variant == kReference))
        continue;
      const Problem::Variant& about = worker.problem.variants[variant];
      seats_.push_back({index, variant});
      results_.variants.push_back({.name = RacedName(worker, about.name),
                                   .summary = about.summary,
                                   .time = about.time,
                                   .space = about.space,
                                   .floor = about.floor,
                                   .compiler = about.toolchain.compiler,
                                   .flags = about.toolchain.flags});
      const Tally& tally = verified.survivors.tallies[variant];
      results_.checked_cases = std::max<uint64_t>(results_.checked_cases, tally.checked);
      if (!failed) continue;
      results_.variants.back().failure = Counterexample(worker, failure->second, rules_.seed);
      for (Plan& plan : plans_.back()) {
        plan.shares[variant].skipped = failure->second.wrong() ? "wrong" : "failed";
      }
    }
  }

  Share& ShareOf(size_t seat, size_t race) {
    return plans_[seats_[seat].worker][race].shares[seats_[seat].variant];
  }

  // Enters a race in the results, with one pool for all toolchains.
  void Lay(size_t race) {
    size_t pool = SIZE_MAX;
    for (size_t worker = 0; worker < workers_.size(); ++worker) {
      size_t most = 0;
      for (const size_t seat : Racing(worker, race))
        most = std::max(most, ShareOf(seat, race).cases);
      if (most > 0) pool = std::min(pool, most);
    }
    const Plan& plan = plans_[0][race];
    results_.races.push_back({workers_[0].problem.workloads[plan.workload].name, plan.size});
    for (size_t seat = 0; seat < seats_.size(); ++seat) {
      Share& share = ShareOf(seat, race);
      Samples& samples =
          results_.races.back().samples.emplace_back(Samples{.skipped = share.skipped});
      if (!share.skipped.empty()) continue;
      if (!share.checked && !results_.variants[seat].floor) {
        samples.note = "unchecked: no other variant answered";
      } else if (share.cases < pool) {
        samples.note = absl::StrFormat("first %d of %d cases", share.cases, pool);
      }
      if (share.cases <= pool) continue;
      share.run_seconds *= static_cast<double>(pool) / static_cast<double>(share.cases);
      share.cases = pool;
    }
  }

  // The seats of one worker that take part in a race.
  std::vector<size_t> Racing(size_t worker, size_t race) {
    std::vector<size_t> racing;
    for (size_t seat = 0; seat < seats_.size(); ++seat) {
      if (seats_[seat].worker == worker && ShareOf(seat, race).skipped.empty())
        racing.push_back(seat);
    }
    return racing;
  }

  // Part `slice` of a variant's share. It may have no case.
  Turn TurnOf(size_t seat, size_t race, size_t slice = 0, size_t slices = 1) {
    const Plan& plan = plans_[seats_[seat].worker][race];
    const size_t cases = ShareOf(seat, race).cases;
    const size_t first = slice * cases / slices;
    return {seats_[seat].variant, plan.workload, plan.size, (slice + 1) * cases / slices - first,
            first};
  }

  // Slices and passes follow from the fastest variant alone, since they decide how warm the cache
  // is. Only one that is far slower is spared some passes.
  std::vector<Turn> TurnsOf(size_t worker, size_t race, size_t round) {
    double fastest = 1;
    for (size_t seat = 0; seat < seats_.size(); ++seat) {
      const Share& share = ShareOf(seat, race);
      if (share.skipped.empty()) fastest = std::clamp(share.run_seconds, 1e-8, fastest);
    }
    const auto slices = static_cast<size_t>(std::clamp(fastest / kSliceSeconds, 1.0, kMostSlices));
    const std::vector<size_t> racing = Racing(worker, race);
    std::vector<Turn> turns;
    for (size_t step = 0; step < (TurnsSeconds(race) < kTwiceSeconds ? 2 : 1) * slices; ++step) {
      for (const size_t next : BalancedOrder(racing.size(), round + step / slices)) {
        Turn turn = TurnOf(racing[next], race, step % slices, slices);
        const Share& share = ShareOf(racing[next], race);
        const bool consumes = workers_[worker].problem.variants[turn.variant].consumes;
        const double pass = share.run_seconds + (consumes ? share.prepare_seconds : 0);
        turn.passes = std::llround(std::max(1.0, kSliceSeconds / std::max(fastest, pass / 100)));
        if (turn.cases > 0) turns.push_back(turn);
      }
    }
    return turns;
  }

  // How long it takes to give everyone one turn.
  double TurnsSeconds(size_t race) {
    double seconds = 0;
    for (size_t seat = 0; seat < seats_.size(); ++seat) {
      const Share& share = ShareOf(seat, race);
      if (share.skipped.empty()) seconds += share.prepare_seconds + share.run_seconds;
    }
    return seconds;
  }

  size_t RoundsOf(size_t race) {
    size_t period = Period(workers_.size());
    double seconds = TurnsSeconds(race);
    for (size_t worker = 0; worker < workers_.size(); ++worker) {
      period = std::lcm(period, Period(std::max<size_t>(Racing(worker, race).size(), 1)));
      seconds += plans_[worker][race].make_seconds;
    }
    return RoundsFor(ErrorRate(results_), period, seconds);
  }

  // The races take turns too, so that each sees all that the machine does in the meantime.
  void TimeAll() {
    std::vector<size_t> rounds;
    for (size_t race = 0; race < results_.races.size(); ++race) rounds.push_back(RoundsOf(race));
    const size_t most = std::ranges::max(rounds);
    for (size_t round = 0; round < most; ++round) {
      for (size_t race = 0; race < rounds.size(); ++race) {
        if (round >= rounds[race]) continue;
        progress_(static_cast<double>(round) / static_cast<double>(most),
                  absl::StrCat("racing ", results_.name, ", round ", round + 1));
        const int core = results_.real_time ? -1 : CurrentCore();
        for (const size_t worker : BalancedOrder(workers_.size(), round)) {
          while (!TimeRound(worker, race, round, core)) {
          }
        }
      }
    }
    for (const auto& [place, times] : preparing_) {
      Samples& samples = results_.races[place.first].samples[place.second];
      if (samples.skipped.empty()) samples.prepare_nanoseconds = Stored(Median(times).value);
    }
  }

  // Returns false if a variant failed, which then has left all races.
  bool TimeRound(size_t index, size_t race, size_t round, int core) {
    const Worker& worker = workers_[index];
    const std::vector<size_t> racing = Racing(index, race);
    if (racing.empty()) return true;
    const RoundJob job = {TurnsOf(index, race, round), rules_.seed, core};
    const Reply<std::vector<Sample>> reply = worker.Time(job);
    if (reply.fault) {
      Dismiss(index, *reply.fault);
      return false;
    }
    for (const size_t seat : racing) {
      const size_t variant = seats_[seat].variant;
      const Sample sample = BestOf(variant, job.turns, reply.value);
      results_.races[race].samples[seat].nanoseconds.push_back(
          Stored(sample.nanoseconds / sample.items));
      if (!worker.problem.variants[variant].prepares) continue;
      preparing_[{race, seat}].push_back(sample.prepare_nanoseconds / sample.items);
    }
    return true;
  }

  void Dismiss(size_t index, Failure fault) {
    const Worker& worker = workers_[index];
    if (fault.variant == kNobody) BlameTheProblem(worker, fault);
    fault.hint = "It failed while it was timed, on this input or one like it that it had answered.";
    for (size_t seat = 0; seat < seats_.size(); ++seat) {
      if (seats_[seat].worker != index || seats_[seat].variant != fault.variant) continue;
      results_.variants[seat].failure =
          Counterexample(worker, worker.Explain(fault, rules_.seed), rules_.seed);
      for (size_t race = 0; race < results_.races.size(); ++race) {
        results_.races[race].samples[seat] = {.skipped = ShareOf(seat, race).skipped = "failed"};
      }
    }
  }

  void CountAll(size_t worker) try {
    progress_(1, "counting " + results_.name);
    std::vector<Samples*> places;
    std::vector<Turn> turns;
    for (size_t race = 0; race < results_.races.size(); ++race) {
      for (const size_t seat : Racing(worker, race)) {
        places.push_back(&results_.races[race].samples[seat]);
        turns.push_back(TurnOf(seat, race));
      }
    }
    const std::vector<Count> counts = CountTurns(workers_[worker], turns, rules_.seed);
    for (size_t i = 0; i < counts.size(); ++i) {
      if (rules_.metrics.instructions) {
        places[i]->instructions = counts[i].instructions / counts[i].iterations;
        places[i]->branch_misses = counts[i].branch_misses / counts[i].iterations;
      }
      if (rules_.metrics.memory) {
        places[i]->allocations =
            Stored(counts[i].allocations / static_cast<double>(turns[i].cases));
        places[i]->peak_bytes = PeakOfOneCall(workers_[worker], turns[i], rules_.seed);
      }
    }
  } catch (const Error& error) {
    if (!rules_.metrics.time) throw;
    results_.uncounted = error.what();
  }

  const std::vector<Worker>& workers_;
  const RaceRules& rules_;
  const Progress& progress_;
  RacedProblem results_;
  std::vector<Seat> seats_;               // One per variant in the results.
  std::vector<std::vector<Plan>> plans_;  // By worker, then by race.
  std::map<std::pair<size_t, size_t>, std::vector<double>> preparing_;  // By race and seat.
};

}  // namespace

RacedProblem RunRaces(const std::vector<Worker>& workers, const RaceRules& rules,
                      const Progress& progress) {
  return Races(workers, rules, progress).Run();
}

std::string RacedName(const Worker& worker, const std::string& variant) {
  return worker.label.empty() ? variant : absl::StrCat(variant, " [", worker.label, "]");
}

}  // namespace algorace
