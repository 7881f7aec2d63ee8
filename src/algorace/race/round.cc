#include "algorace/race/round.h"

#include <malloc.h>

#include <limits>
#include <map>

#include "algorace/os/process.h"
#include "algorace/os/resources.h"
#include "benchmark/benchmark.h"

namespace algorace {
namespace {

class Collector : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& more) override { runs.push_back(more.at(0)); }

  std::vector<Run> runs;
};

class EmptyLoop : public detail::Loop {
 public:
  explicit EmptyLoop(std::span<const Case> cases) : cases_(cases) {}

  void Prepare() override {}
  void Run() override {
    for (const Case& input : cases_) asm volatile("" : : "r"(&input) : "memory");
  }

 private:
  std::span<const Case> cases_;
};

// The pool that the first of the turns has, and those right after it.
Cases PoolFor(const Problem& problem, std::span<const Turn> turns, uint64_t seed) {
  size_t count = 0;
  for (const Turn& turn : turns) {
    if (turn.workload != turns[0].workload || turn.size != turns[0].size) break;
    count = std::max(count, turn.first + turn.cases);
  }
  return MakePool(problem, turns[0].workload, turns[0].size, Random(seed), count,
                  std::numeric_limits<double>::infinity());
}

}  // namespace

const Problem::Variant& VariantOrNobody(const Problem& problem, size_t variant) {
  static const Problem::Variant kEmpty = {.name = "", .loop = [](std::span<const Case> cases) {
                                            return std::make_unique<EmptyLoop>(cases);
                                          }};
  return variant == kNobody ? kEmpty : problem.variants[variant];
}

void TimePasses(benchmark::State& state, detail::Loop& loop, bool consumes, int64_t iterations,
                Activity& activity) {
  for (bool spoilt = false; state.KeepRunningBatch(iterations); spoilt = consumes) {
    if (spoilt) {
      state.PauseTiming();
      loop.Prepare();
      state.ResumeTiming();
    }
    activity.Beat();
    loop.Run();
  }
}

std::vector<Sample> RunRound(const Problem& problem, const RoundJob& job, Activity& activity) {
  if (job.core >= 0) PinToCore(job.core);
  std::vector<Sample> samples;
  Cases pool;
  const auto take_turn = [&](benchmark::State& state) {
    const Turn& turn = job.turns[samples.size()];
    if (pool.empty() || activity.origin.source != turn.workload ||
        activity.origin.size != turn.size) {
      activity.Enter(kNobody);
      activity.origin = {Origin::kPooled, turn.workload, turn.size};
      pool.clear();
      pool = PoolFor(problem, std::span(job.turns).subspan(samples.size()), job.seed);
    }
    const std::span<const Case> cases(&pool[turn.first], turn.cases);
    activity.origin.index = turn.first;
    Sample& sample = samples.emplace_back(Sample{Items(problem, cases, turn.size)});
    const std::unique_ptr<detail::Loop> loop = VariantOrNobody(problem, turn.variant).loop(cases);
    activity.Enter(turn.variant);
    if (job.weighed) {
      malloc_trim(0);  // Or the variant could use what the generator has freed, unseen.
      ResetPeakBytes();
    }
    const double resident = job.weighed ? PeakBytes() : 0;
    const double start = Now();
    loop->Prepare();
    sample.prepare_nanoseconds = 1e9 * (Now() - start);
    TimePasses(state, *loop, VariantOrNobody(problem, turn.variant).consumes, 1, activity);
    if (job.weighed) sample.peak_bytes = std::max(PeakBytes() - resident, 0.0);
  };

  benchmark::ClearRegisteredBenchmarks();  // The program may have some of its own.
  for (const Turn& turn : job.turns) {
    benchmark::RegisterBenchmark("turn", take_turn)->Iterations(turn.passes);
  }
  Collector collector;
  benchmark::RunSpecifiedBenchmarks(&collector, "all");
  for (size_t i = 0; i < samples.size(); ++i) {
    const Collector::Run& run = collector.runs.at(i);
    const double seconds = job.core >= 0 ? run.cpu_accumulated_time : run.real_accumulated_time;
    samples[i].nanoseconds = 1e9 * std::max(seconds, 1e-9) / static_cast<double>(run.iterations);
  }
  return samples;
}

Sample BestOf(size_t variant, const std::vector<Turn>& turns, const std::vector<Sample>& samples) {
  std::map<size_t, Sample> best;
  for (size_t i = 0; i < turns.size(); ++i) {
    if (turns[i].variant != variant) continue;
    Sample& kept = best.try_emplace(turns[i].first, samples[i]).first->second;
    kept.nanoseconds = std::min(kept.nanoseconds, samples[i].nanoseconds);
    kept.prepare_nanoseconds = std::min(kept.prepare_nanoseconds, samples[i].prepare_nanoseconds);
  }
  Sample sum;
  for (const auto& [first, slice] : best) {
    sum = {sum.items + slice.items, sum.nanoseconds + slice.nanoseconds,
           sum.prepare_nanoseconds + slice.prepare_nanoseconds};
  }
  return sum;
}

}  // namespace algorace
