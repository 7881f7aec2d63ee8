#include "algorace/race/slices.h"

#include <malloc.h>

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

// The pool that the first of the slices has, and those right after it.
Cases PoolFor(const Problem& problem, std::span<const Slice> slices, uint64_t seed) {
  size_t count = 0;
  for (const Slice& slice : slices) {
    if (slice.workload != slices[0].workload || slice.size != slices[0].size) break;
    count = std::max(count, slice.first + slice.cases);
  }
  return MakePool(problem, slices[0].workload, slices[0].size, Random(seed), count, INFINITY);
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

std::vector<Amounts> TimeSlices(const Problem& problem, const TimeJob& job, Activity& activity) {
  if (job.core >= 0) PinToCore(job.core);
  std::vector<Amounts> timed;
  Cases pool;
  const auto time_slice = [&](benchmark::State& state) {
    const Slice& slice = job.slices[timed.size()];
    if (pool.empty() || activity.origin.source != slice.workload ||
        activity.origin.size != slice.size) {
      activity.Enter(kNobody);
      activity.origin = {Origin::kPooled, slice.workload, slice.size};
      pool.clear();
      pool = PoolFor(problem, std::span(job.slices).subspan(timed.size()), job.seed);
    }
    const std::span<const Case> cases(&pool[slice.first], slice.cases);
    activity.origin.index = slice.first;
    Amounts& amounts =
        timed.emplace_back(Amounts{{Metric::kIterations, Items(problem, cases, slice.size)}});
    const std::unique_ptr<detail::Loop> loop = VariantOrNobody(problem, slice.variant).loop(cases);
    activity.Enter(slice.variant);
    if (job.weighed) {
      malloc_trim(0);  // Or the variant could use what the generator has freed, unseen.
      ResetPeakBytes();
    }
    const double resident = job.weighed ? PeakBytes() : 0;
    const double start = Now();
    loop->Prepare();
    amounts[Metric::kPrepareTime] = 1e9 * (Now() - start);
    TimePasses(state, *loop, VariantOrNobody(problem, slice.variant).consumes, 1, activity);
    if (job.weighed) amounts[Metric::kPeakBytes] = std::max(PeakBytes() - resident, 0.0);
  };

  benchmark::ClearRegisteredBenchmarks();  // The program may have some of its own.
  for (const Slice& slice : job.slices) {
    benchmark::RegisterBenchmark("slice", time_slice)->Iterations(slice.passes);
  }
  Collector collector;
  benchmark::RunSpecifiedBenchmarks(&collector, "all");
  for (size_t i = 0; i < timed.size(); ++i) {
    const Collector::Run& run = collector.runs.at(i);
    const double seconds = job.core >= 0 ? run.cpu_accumulated_time : run.real_accumulated_time;
    timed[i][Metric::kTime] = 1e9 * std::max(seconds, 1e-9) / static_cast<double>(run.iterations);
  }
  return timed;
}

}  // namespace algorace
