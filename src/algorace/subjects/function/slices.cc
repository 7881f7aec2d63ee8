#include "algorace/subjects/function/slices.h"

#include <dlfcn.h>
#include <malloc.h>

#include <functional>
#include <map>
#include <optional>

#include "algorace/os/heap.h"
#include "algorace/os/process.h"
#include "algorace/os/resources.h"
#include "algorace/subjects/function/locale_scope.h"
#include "benchmark/benchmark.h"

namespace algorace {
namespace {

constexpr double kFaultSeconds = 1e-6;  // For a page that is touched for the first time.

// A slice is timed again if page faults took more than its time divided by this, which is 2%.
constexpr int kFaultShareDivisor = 50;

constexpr double kShortestSeconds = 1e-9;  // No time is reported as zero.

// A reporter that keeps Google Benchmark's results instead of printing them.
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

// Measures how many cores a stretch of code uses, from the construction of this object.
class ThreadMeter {
 public:
  // The CPU time of all threads over the wall time, or 0 if no other thread ran.
  double CoresUsed() const {
    const double process = ProcessSeconds() - process_;
    const double thread = ThreadSeconds() - thread_;
    return process > thread ? process / (Now() - start_) : 0;
  }

 private:
  // The thread's clock is read first and last, so that a lone thread is never behind its process.
  double start_ = Now();
  double thread_ = ThreadSeconds();
  double process_ = ProcessSeconds();
};

// Generates enough of the first slice's pool for it and for the slices of that pool that follow it.
Cases PoolFor(const Problem& problem, std::span<const Slice> slices, uint64_t seed) {
  size_t count = 0;
  for (const Slice& slice : slices) {
    if (slice.workload != slices[0].workload || slice.size != slices[0].size) break;
    count = std::max(count, slice.first + slice.cases);
  }
  return MakePool(problem, slices[0].workload, slices[0].size, Random(seed), count, INFINITY);
}

// The bytes of the heap that are in use. The first call resets the peak to that.
long HeldBytes() {
  TakeHeapPeak();
  return TakeHeapPeak();
}

// The bytes of the heap that the results of `prepare` hold. The variant has run before, so its
// one-time setup is not counted.
double RetainedBytes(const Problem::Variant& variant, std::span<const Case> cases) {
  const std::unique_ptr<detail::Loop> loop = variant.loop(cases);
  const long before = HeldBytes();
  loop->Prepare();
  return static_cast<double>(std::max(HeldBytes() - before, 0L));
}

}  // namespace

const Problem::Variant& VariantOrEmptyLoop(const Problem& problem, size_t variant) {
  static const Problem::Variant kEmpty = {.name = "", .loop = [](std::span<const Case> cases) {
                                            return std::make_unique<EmptyLoop>(cases);
                                          }};
  return variant == kNoIndex ? kEmpty : problem.variants[variant];
}

void TimePasses(benchmark::State& state, detail::Loop& loop, bool consumes, int64_t iterations,
                Activity& activity) {
  for (bool consumed = false; state.KeepRunningBatch(iterations); consumed = consumes) {
    if (consumed) {
      state.PauseTiming();
      loop.Prepare();
      state.ResumeTiming();
    }
    activity.Beat();
    loop.Run();
  }
}

long TakeHeapPeak() {
  static const auto kTake = reinterpret_cast<long (*)()>(dlsym(RTLD_DEFAULT, "algorace_heap_peak"));
  return kTake != nullptr ? kTake() : 0;
}

std::vector<Amounts> TimeSlices(const Problem& problem, const TimeJob& job, Activity& activity) {
  if (job.core >= 0) PinToCore(job.core);
  benchmark::ClearRegisteredBenchmarks();  // The program may have some of its own.
  std::function<void(benchmark::State&)> body;
  GlobalLocale programs_locale;
  auto* registered = benchmark::RegisterBenchmark("slice", [&](benchmark::State& state) {
    const LocaleScope restored(programs_locale);
    body(state);
  });
  std::vector<Amounts> timed;
  // A fresh slice has a pool under its variant's index. All others share the one under kNoIndex.
  std::map<size_t, Cases> pools;
  // Whether the heap has given memory back, so that an earlier pass may have warmed it in vain.
  bool shrunk = false;
  long pool_bytes = 0;
  for (const Slice& slice : job.slices) {
    if (activity.origin.source != slice.workload || activity.origin.size != slice.size)
      pools.clear();
    Cases& pool = pools[slice.fresh ? slice.variant : kNoIndex];
    activity.Enter(kNoIndex);
    activity.origin = {Origin::kPooled, slice.workload, slice.size, slice.first};
    if (pool.empty()) {
      pool_bytes = -HeldBytes();
      pool = PoolFor(problem, std::span(job.slices).subspan(timed.size()), job.seed);
      pool_bytes += HeldBytes();
    }
    const std::span<const Case> cases(&pool[slice.first], slice.cases);
    const Problem::Variant& variant = VariantOrEmptyLoop(problem, slice.variant);
    Amounts& amounts =
        timed.emplace_back(Amounts{{Metric::kIterations, Items(problem, cases, slice.size)}});
    std::optional<SteadyHeap> heap;
    if (job.purpose != TimeJob::kPeak) shrunk |= heap.emplace().shrunk();
    activity.Enter(slice.variant);
    long faults = 0;
    double cores_used = 0;  // Stays 0 unless the variant uses threads.
    body = [&](benchmark::State& state) {
      const std::unique_ptr<detail::Loop> loop = variant.loop(cases);
      if (job.purpose == TimeJob::kPeak) {
        malloc_trim(0);  // Or the variant could use what the generator has freed, unseen.
        ResetPeakBytes();
      }
      const double resident = job.purpose == TimeJob::kPeak ? PeakBytes() : 0;
      const long held = HeldBytes();
      const double start = Now();
      loop->Prepare();
      amounts[Metric::kPrepareTime] = 1e9 * (Now() - start);
      faults = -PageFaults();
      const ThreadMeter threads;
      TimePasses(state, *loop, variant.consumes, 1, activity);
      if (job.core < 0) cores_used = threads.CoresUsed();
      faults += PageFaults();
      // A variant that works in place has a copy of its input, and never reads the original.
      const bool copies = variant.consumes && !variant.prepares;
      if (job.purpose == TimeJob::kData)
        amounts[Metric::kDataBytes] =
            static_cast<double>(TakeHeapPeak() - held + (copies ? 0 : pool_bytes));
      if (job.purpose == TimeJob::kPeak)
        amounts[Metric::kPeakBytes] = std::max(PeakBytes() - resident, 0.0);
    };
    const auto measure = [&] {
      const LocaleScope classic;
      programs_locale = classic.outer();
      Collector collector;
      benchmark::RunSpecifiedBenchmarks(&collector, "all");
      const Collector::Run& run = collector.runs.at(0);
      return std::max(job.core >= 0 ? run.cpu_accumulated_time : run.real_accumulated_time,
                      kShortestSeconds);
    };
    registered->Iterations(slice.passes);
    double seconds = measure();
    // Which variant has to grow the heap depends on the order, so page faults would be unfair.
    if (job.purpose == TimeJob::kTimes && !slice.fresh && (!slice.repeated || shrunk) &&
        kFaultSeconds * static_cast<double>(faults) > seconds / kFaultShareDivisor)
      seconds = std::min(seconds, measure());
    amounts[Metric::kTime] = 1e9 * seconds / static_cast<double>(slice.passes);
    amounts[Metric::kParallelCpuTime] = cores_used * amounts[Metric::kTime];
    if (job.purpose == TimeJob::kRetained)
      amounts[Metric::kRetainedBytes] = RetainedBytes(variant, cases);
  }
  return timed;
}

}  // namespace algorace
