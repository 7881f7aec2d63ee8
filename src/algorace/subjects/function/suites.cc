#include "algorace/subjects/function/suites.h"

#include <optional>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "algorace/base/build.h"
#include "algorace/base/simd.h"
#include "algorace/check/check.h"
#include "algorace/os/heap.h"
#include "algorace/os/pattern.h"
#include "algorace/os/terminal.h"
#include "algorace/subjects/function/locale_scope.h"
#include "algorace/subjects/function/slices.h"
#include "benchmark/benchmark.h"

namespace algorace {
namespace {

// One benchmark that the filter selects.
struct Listed {
  std::string name;
  const SuiteProblem* suite;
  size_t variant;
  size_t workload;
  uint64_t size;
};

std::vector<Listed> Selected(const std::vector<SuiteProblem>& problems) {
  const Filter filter(benchmark::GetBenchmarkFilter());
  std::vector<Listed> selected;
  for (const SuiteProblem& suite : problems) {
    const Problem& problem = suite.problem;
    const size_t count = problem.variants.size();
    for (size_t workload = 0; workload < problem.workloads.size(); ++workload) {
      for (const uint64_t size : suite.sizes) {
        for (size_t variant = 0; variant < count + (suite.empty_loop ? 1 : 0); ++variant) {
          const std::string name =
              absl::StrFormat("%s/%s/%s/%d", problem.name,
                              variant < count ? problem.variants[variant].name : kEmptyLoop,
                              problem.workloads[workload].name, size);
          if (!Allows(problem, size) || !filter.Selects(name)) continue;
          selected.push_back({name, &suite, variant < count ? variant : kNoIndex, workload, size});
        }
      }
    }
  }
  return selected;
}

class Suites {
 public:
  explicit Suites(const SuiteRules& rules) : rules_(rules) {}

  // Why the benchmark would take too long, or an empty string. Measured times vary, so they never
  // rule out a benchmark that is selected `alone`: one that was listed earlier must still run.
  std::string WhyUnaffordable(const Listed& listed, bool alone) {
    if (listed.variant == kNoIndex) return "";
    const Problem& problem = listed.suite->problem;
    if (listed.suite->whole_pool) {
      const Problem::Variant& variant = problem.variants[listed.variant];
      return variant.steps ? TooManySteps(variant, Pool(listed, 1)[0]) : "";
    }
    if (alone) return "";
    try {
      return CountGrowth(listed, {.variants = {listed.variant}})
          .plans.at(0)
          .portions[listed.variant]
          .skipped;
    } catch (const std::exception&) {
      return "";  // The error is reported when the benchmark runs.
    }
  }

  void Run(const Listed& listed, benchmark::State& state) {
    const Problem& problem = listed.suite->problem;
    try {
      // The library calls this several times while it settles on a number of iterations.
      const bool again = current_ == &listed;
      if (!again) Prepare(listed);
      const bool consumes = VariantOrEmptyLoop(problem, listed.variant).consumes;
      if (!again || consumes) loop_->Prepare();
      const int64_t per_pass = listed.suite->whole_pool ? 1 : std::ssize(cases_);
      TimePasses(state, *loop_, consumes, per_pass, activity_);
      const int64_t passes = state.iterations() / per_pass;
      state.SetItemsProcessed(passes * static_cast<int64_t>(Items(problem, cases_, listed.size)));
      double bytes = 0;
      for (const Case& input : cases_) bytes += problem.bytes ? problem.bytes(input) : 0;
      if (bytes > 0) state.SetBytesProcessed(passes * static_cast<int64_t>(bytes));
    } catch (const std::exception& error) {
      Say(listed.name + ": " + error.what());
      failed_ = true;
      state.SkipWithError(error.what());
    }
  }

  bool failed() const { return failed_; }

 private:
  Cases Pool(const Listed& listed, size_t count) const {
    return MakePool(listed.suite->problem, listed.workload, listed.size, Random(rules_.seed), count,
                    rules_.pool_items);
  }

  // Checks the job's variants on this benchmark's workload, up to its size.
  CheckResult CountGrowth(const Listed& listed, CheckJob job) {
    job.workloads = {listed.workload};
    job.sizes = {listed.size};
    job.seed = rules_.seed;
    job.thorough = false;
    return Check(listed.suite->problem, job, activity_);
  }

  // Checks the variant, and makes its cases and its loop. The check is brief, since a gate starts a
  // process for every sample.
  void Prepare(const Listed& listed) {
    const Problem& problem = listed.suite->problem;
    constexpr double kMostCheckedCallSeconds = 0.05;
    const size_t variant = listed.variant;
    current_ = nullptr;
    loop_.reset();
    cases_.clear();
    size_t count = kPoolCases;
    if (variant != kNoIndex) {
      const std::set<size_t> voters = {kReference, FindVariant(problem, problem.baseline), variant};
      CheckJob job = {.variants = {voters.begin(), voters.end()},
                      .sample_seconds = 1,
                      .most_seconds = kMostCheckedCallSeconds};
      if (!listed.suite->whole_pool) job.timed = {variant};
      const CheckResult result = CountGrowth(listed, job);
      for (const Counterexample& found : result.failures) {
        if (found.variant != variant) continue;
        std::string text = Describe(Locate(problem, found, rules_.seed), {});
        absl::RemoveExtraAsciiWhitespace(&text);
        throw Error(absl::StrReplaceAll(text, {{"\n", " "}}));
      }
      if (!listed.suite->whole_pool) {
        count =
            result.plans.empty() ? 1 : std::max<size_t>(result.plans[0].portions[variant].cases, 1);
      }
    }
    cases_ = Pool(listed, count);
    cases_.resize(PortionBySteps(VariantOrEmptyLoop(problem, variant), cases_));
    loop_ = VariantOrEmptyLoop(problem, variant).loop(cases_);
    current_ = &listed;
    heap_.emplace();
  }

  const SuiteRules& rules_;
  Activity activity_;                // Check needs one, but no parent process reads it.
  const Listed* current_ = nullptr;  // The benchmark that `cases_` and `loop_` belong to.
  Cases cases_;
  std::unique_ptr<detail::Loop> loop_;
  std::optional<SteadyHeap> heap_;
  bool failed_ = false;
};

}  // namespace

int RunSuites(const std::vector<SuiteProblem>& problems, const SuiteRules& rules) {
  const std::vector<Listed> selected = Selected(problems);
  Suites suites(rules);
  detail::Toolchain toolchain = LibraryToolchain();
  for (const SuiteProblem& suite : problems) {
    const detail::Toolchain last = WithRecordedFlags(suite.problem).variants.back().toolchain;
    if (last.flags != LibraryToolchain().flags) toolchain = last;
  }
  GlobalLocale programs_locale;
  for (const Listed& each : selected) {
    // Google Benchmark 1.7 can skip only with an error, so these are left out instead.
    if (const std::string reason = suites.WhyUnaffordable(each, selected.size() == 1);
        !reason.empty()) {
      Say(absl::StrCat("skipped ", each.name, ": ", reason));
      continue;
    }
    benchmark::RegisterBenchmark(each.name.c_str(), [&](benchmark::State& state) {
      const LocaleScope restored(programs_locale);
      suites.Run(each, state);
    });
  }
  benchmark::AddCustomContext("algorace_commit", kCommit);
  benchmark::AddCustomContext("algorace_compiler", toolchain.compiler);
  benchmark::AddCustomContext("algorace_flags", toolchain.flags);
  benchmark::AddCustomContext("algorace_target", CurrentTarget());
  const LocaleScope classic;
  programs_locale = classic.outer();
  const size_t count = benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  return count == 0 ? 2 : suites.failed() ? 1 : 0;
}

}  // namespace algorace
