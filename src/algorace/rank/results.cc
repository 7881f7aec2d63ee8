#include "algorace/rank/results.h"

#include <algorithm>
#include <type_traits>

#include "algorace/base/decimal.h"
#include "algorace/base/stored.h"

namespace algorace {
namespace {

struct ResultsSchema {
  static constexpr const char* kFormat = "algorace-results";
  static constexpr int kVersion = 1;

  template <class T>
  static void Fields(T& self, const auto& required, const auto& optional) {
    using Plain = std::remove_const_t<T>;
    if constexpr (std::is_same_v<Plain, Results>) {
      required("context", self.context);
      required("contests", self.problems);
    } else if constexpr (std::is_same_v<Plain, Context>) {
      required("date", self.machine.date);
      required("cpu", self.machine.cpu);
      required("cores", self.machine.cores);
      required("system", self.machine.system);
      required("compiler", self.compiler);
      required("flags", self.flags);
      required("target", self.target);
      required("commit", self.commit);
      required("seed", self.seed);
      optional("warnings", self.warnings);
    } else if constexpr (std::is_same_v<Plain, RacedProblem>) {
      required("problem", self.name);
      required("kind", self.kind);
      required("item", self.item);
      required("judge_size", self.judge_size);
      required("baseline", self.baseline);
      required("entrants", self.variants);
      required("races", self.races);
      optional("comparisons", self.comparisons);
      optional("real_time", self.real_time);
      optional("summary", self.summary);
      optional("checked_cases", self.checked_cases);
      optional("checked_size", self.checked_size);
      optional("voted_cases", self.voted_cases);
      optional("unchecked_cases", self.unchecked_cases);
    } else if constexpr (std::is_same_v<Plain, RacedVariant>) {
      required("name", self.name);
      optional("summary", self.summary);
      optional("time", self.time);
      optional("space", self.space);
      optional("failure", self.failure);
      optional("floor", self.floor);
      optional("compiler", self.compiler);
      optional("flags", self.flags);
    } else if constexpr (std::is_same_v<Plain, RaceResult>) {
      required("workload", self.workload);
      required("size", self.size);
      required("entries", self.samples);
    } else {
      optional("nanoseconds", self.nanoseconds);
      optional("instructions", self.instructions);
      optional("branch_misses", self.branch_misses);
      optional("startup_nanoseconds", self.startup_nanoseconds);
      optional("prepare_nanoseconds", self.prepare_nanoseconds);
      optional("allocations", self.allocations);
      optional("peak_bytes", self.peak_bytes);
      optional("skipped", self.skipped);
      optional("note", self.note);
    }
  }
};

void RequireWhole(const RacedProblem& problem) {
  const std::string where = "the contest " + Quote(problem.name);
  Require(std::ranges::count(problem.variants, problem.baseline, &RacedVariant::name) > 0, where,
          "lacks its baseline");
  Require(!problem.races.empty(), where, "has no race");
  const auto positive = [](double amount) { return amount > 1e-30; };
  for (const RaceResult& race : problem.races) {
    Require(race.samples.size() == problem.variants.size(), where, "lacks an entry per entrant");
    size_t rounds = 0;
    for (const Samples& samples : race.samples)
      rounds = std::max(rounds, samples.nanoseconds.size());
    for (const Samples& samples : race.samples) {
      if (!samples.skipped.empty()) continue;
      Require(samples.nanoseconds.size() == rounds && (rounds > 0 || samples.instructions), where,
              "has an entry that lacks samples");
      Require(std::ranges::all_of(samples.nanoseconds, positive) &&
                  positive(samples.instructions.value_or(1)),
              where, "has a sample of zero");
    }
  }
}

}  // namespace

void CountComparisons(RacedProblem& problem) {
  for (const RaceResult& race : problem.races) {
    const auto count =
        static_cast<uint64_t>(std::ranges::count(race.samples, "", &Samples::skipped));
    problem.comparisons += count * (count - 1) / 2;
  }
}

void KeepBaselineSound(RacedProblem& problem) {
  const auto baseline = std::ranges::find(problem.variants, problem.baseline, &RacedVariant::name);
  const auto sound = std::ranges::find(problem.variants, "", &RacedVariant::failure);
  if (!baseline->failure.empty() && sound != problem.variants.end()) problem.baseline = sound->name;
}

double ErrorRate(const RacedProblem& problem) {
  return 0.01 / static_cast<double>(std::max<uint64_t>(problem.comparisons, 1));
}

double Stored(double sample) { return ToDigits(sample, 5); }

std::string FormatResults(const Results& results) {
  return StoredAs<ResultsSchema>::Format(results);
}

Results ParseResults(std::string_view text, const std::string& name) {
  return StoredAs<ResultsSchema>::Parse<Results>(
      ParseJson(text, name), name, [](const Results& results) {
        Require(!results.problems.empty(), "it", "has no contest");
        std::ranges::for_each(results.problems, RequireWhole);
      });
}

}  // namespace algorace
