// One Google Benchmark suite per problem, registered from its lists of variants and workloads.
#include <algorithm>
#include <cstdio>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "algorace/algorace.h"
#include "algorace/base/build.h"
#include "algorace/base/quote.h"
#include "algorace/base/simd.h"
#include "algorace/os/pattern.h"
#include "algorace/os/terminal.h"
#include "benchmark/benchmark.h"
#include "jobs.h"

namespace algorace {
namespace {

struct Flags {
  std::vector<uint64_t> sizes;
  bool judge_size = false;
  uint64_t seed = 1;
  size_t pool_items = Pool{}.items;
  size_t text_bytes = 100'000'000;
  bool empty_loop = false;
};

void PrintHelp() {
  std::puts(
      "Benchmarks are named PROBLEM/VARIANT/WORKLOAD/SIZE. Beside Google Benchmark's flags:\n"
      "  --size=N|judge   use this size, or the original judge's limit; may be repeated\n"
      "  --seed=S         seed of the inputs (default 1)\n"
      "  --target=SIMD    pin the SIMD target\n"
      "  --pool_items=N   items per iteration (default 262144)\n"
      "  --text_bytes=N   file size for PROBLEM/solve-*/ (default 100000000)\n"
      "  --empty_loop     add PROBLEM/empty-loop/, which solves nothing\n"
      "Example: algorace-bench --benchmark_filter=prizes/carry/random --size=200\n");
  benchmark::PrintDefaultHelp();
}

// Reads the flags that Google Benchmark left.
Flags ParseFlags(std::span<char*> words) {
  Flags flags;
  for (const std::string word : words) {
    const std::pair<std::string, std::string> flag = absl::StrSplit(word, absl::MaxSplits('=', 1));
    const auto number = [&](uint64_t least) {
      uint64_t value = 0;
      if (absl::SimpleAtoi(flag.second, &value) && value >= least) return value;
      throw Error(Quote(word) + " needs a whole number of at least " + std::to_string(least));
    };
    if (word == "--size=judge") {
      flags.judge_size = true;
    } else if (flag.first == "--size") {
      flags.sizes.push_back(number(0));
    } else if (flag.first == "--seed") {
      flags.seed = number(0);
    } else if (flag.first == "--target") {
      PinTarget(flag.second);
    } else if (flag.first == "--pool_items") {
      flags.pool_items = number(1);
    } else if (flag.first == "--text_bytes") {
      flags.text_bytes = number(1);
    } else if (word == "--empty_loop") {
      flags.empty_loop = true;
    } else {
      throw Error("unknown flag " + Quote(word) + " (see --help)");
    }
  }
  return flags;
}

class Suites {
 public:
  explicit Suites(Flags flags)
      : flags_(std::move(flags)), filter_(benchmark::GetBenchmarkFilter()) {}

  void Register(const Problem& problem) {
    const ProblemInfo& info = problem.info();
    std::vector<uint64_t> sizes = flags_.sizes;
    if (flags_.judge_size) sizes.push_back(info.sizes.judge.most);
    if (sizes.empty()) sizes = info.all_sizes;
    for (size_t workload = 0; workload < problem.workloads().size(); ++workload) {
      for (const uint64_t size : sizes) {
        if (!info.sizes.algorace.Contains(size)) continue;
        RegisterKernels({&problem, workload, size, flags_.seed, flags_.pool_items});
      }
    }
    const Pool pool = {&problem, 0, info.sizes.judge.most, flags_.seed, flags_.pool_items};
    for (const std::string_view contender : {kSolveContestant, kSolveAlgorace, kSolveScan}) {
      Add(pool.BenchmarkName(contender),
          [pool, contender, bytes = flags_.text_bytes] { return TextJob(pool, contender, bytes); });
    }
  }

  bool failed() const { return failed_; }

 private:
  void RegisterKernels(const Pool& pool) {
    Case first;
    for (size_t variant = 0; variant < pool.problem->variants().size(); ++variant) {
      const std::string name = pool.BenchmarkName(pool.problem->variants()[variant].name);
      if (!filter_.Selects(name)) continue;
      if (!first.has_value()) first = pool.First();
      // Google Benchmark 1.7 can skip only with an error, so these are left out instead.
      if (const std::string reason = SkipReason(*pool.problem, variant, first); !reason.empty()) {
        Say(absl::StrCat("skipped ", name, ": ", reason));
        continue;
      }
      Add(name, [pool, variant] { return KernelJob(pool, variant); });
    }
    if (flags_.empty_loop) {
      Add(pool.BenchmarkName(kEmptyLoop), [pool] { return KernelJob(pool, std::nullopt); });
    }
  }

  void Add(const std::string& name, const std::function<Job()>& prepare) {
    benchmark::RegisterBenchmark(name.c_str(), [this, name, prepare](benchmark::State& state) {
      try {
        // The library calls this several times while it settles on a number of iterations.
        if (prepared_ != name) job_ = prepare();
        prepared_ = name;
      } catch (const Error& error) {
        Say(name + ": " + error.what());
        failed_ = true;
        return state.SkipWithError(error.what());
      }
      for ([[maybe_unused]] auto iteration : state) job_.run();
      state.SetItemsProcessed(state.iterations() * static_cast<int64_t>(job_.items));
      if (job_.bytes > 0)
        state.SetBytesProcessed(state.iterations() * static_cast<int64_t>(job_.bytes));
    });
  }

  Flags flags_;
  Filter filter_;
  std::string prepared_;  // The benchmark that job_ belongs to.
  Job job_;
  bool failed_ = false;
};

}  // namespace

int RunBenchmarks(const Catalog& catalog, int argc, char** argv) {
  try {
    benchmark::Initialize(&argc, argv, PrintHelp);
    Suites suites(ParseFlags({argv + 1, argv + argc}));
    for (const Problem* problem : CatalogAccess::Select(catalog)) suites.Register(*problem);
    benchmark::AddCustomContext("algorace_commit", kBuild.commit);
    benchmark::AddCustomContext("algorace_compiler", kBuild.compiler);
    benchmark::AddCustomContext("algorace_flags", kBuild.flags);
    benchmark::AddCustomContext("algorace_target", CurrentTarget());
    const size_t selected = benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return selected == 0 ? 2 : suites.failed() ? 1 : 0;
  } catch (const std::exception& error) {
    Say(std::string("algorace-bench: ") + error.what());
    return 2;
  }
}

}  // namespace algorace
