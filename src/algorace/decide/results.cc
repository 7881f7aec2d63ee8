#include "algorace/decide/results.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <type_traits>

#include "algorace/base/stored.h"
#include "algorace/why/profile_fields.h"

namespace algorace {
namespace {

// For these metrics, only the median is stored.
constexpr std::array<std::pair<const char*, Metric>, 9> kSingleAmounts = {
    {{"instructions", Metric::kInstructions},
     {"branch_misses", Metric::kBranchMisses},
     {"startup_nanoseconds", Metric::kStartupTime},
     {"prepare_nanoseconds", Metric::kPrepareTime},
     {"prepare_call_nanoseconds", Metric::kPrepareCallTime},
     {"retained_bytes", Metric::kRetainedBytes},
     {"allocations", Metric::kAllocations},
     {"data_bytes", Metric::kDataBytes},
     {"peak_bytes", Metric::kPeakBytes}}};

// The stored field "skipped" has one of these two words, or the reason for a skip.
constexpr const char* kWrongWord = "wrong";
constexpr const char* kFailedWord = "failed";

std::string WhyNoSamples(const Side& side) {
  if (!side.failure || side.failure.kind == Failure::kSkipped) return side.failure.detail;
  return side.failure.WrongAnswer() ? kWrongWord : kFailedWord;
}

Failure FailureFrom(const std::string& stored) {
  if (stored == kFailedWord) return {Failure::kNoResult};
  return {stored == kWrongWord ? Failure::kWrong : Failure::kSkipped, 0, stored};
}

struct ResultsSchema {
  static constexpr const char* kFormat = "algorace-results";
  static constexpr int kVersion = 1;

  // Lists the stored fields of each type, for both writing (T is const) and reading.
  template <class T>
  static void Fields(T& self, const auto& required, const auto& optional) {
    using Plain = std::remove_const_t<T>;
    if constexpr (std::is_same_v<Plain, Results>) {
      required("context", self.context);
      required("contests", self.races);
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
    } else if constexpr (std::is_same_v<Plain, RaceResult>) {
      required("problem", self.name);
      required("kind", self.kind);
      required("item", self.item);
      required("judge_size", self.judge_size);
      required("baseline", self.baseline);
      required("entrants", self.entrants);
      required("races", self.heats);
      optional("comparisons", self.comparisons);
      optional("real_time", self.real_time);
      optional("settles_early", self.settles_early);
      optional("summary", self.summary);
      optional("checked_cases", self.checked_cases);
      optional("checked_size", self.checked_size);
      optional("voted_cases", self.voted_cases);
      optional("unchecked_cases", self.unchecked_cases);
      optional("notes", self.notes);
      optional("unit", self.unit);
      optional("higher_is_better", self.higher_is_better);
      optional("cache_bytes", self.cache_bytes);
      std::vector<std::string> names = self.names;
      if (names == RaceResult().names) names.clear();
      optional("names", names);
      if constexpr (!std::is_const_v<T>) {
        if (!names.empty()) self.names = names;
      }
      optional("at_most", self.at_most);
      if constexpr (!std::is_const_v<T>) SetCostsOfValues(self);
    } else if constexpr (std::is_same_v<Plain, Entrant>) {
      required("name", self.name);
      optional("summary", self.summary);
      optional("time", self.time);
      optional("space", self.space);
      optional("failure", self.failure);
      optional("floor", self.yardstick);
      optional("compiler", self.compiler);
      optional("flags", self.flags);
      optional("warnings", self.warnings);
      optional("growth", self.growth);
      optional("breach", self.breach);
      optional("undecided", self.undecided);
      optional("why", self.diagnoses);
    } else if constexpr (std::is_same_v<Plain, Diagnosis>) {
      required("workload", self.workload);
      required("size", self.size);
      optional("behind", self.behind);
      if (!self.behind.empty()) required("cause", self.cause);
      required("profile", self.profile);
    } else if constexpr (kIsPartOfProfile<Plain>) {
      ProfileFields(self, required, optional);
    } else if constexpr (std::is_same_v<Plain, Growth>) {
      required("instructions", self.instructions);
      optional("worst", self.worst);
      optional("heap_bytes", self.heap_bytes);
      optional("fixed_instructions", self.fixed_instructions);
    } else if constexpr (std::is_same_v<Plain, Series>) {
      required("workload", self.workload);
      required("sizes", self.sizes);
      required("amounts", self.amounts);
      optional("example", self.example);
      optional("quantities", self.quantities);
    } else if constexpr (std::is_same_v<Plain, Heat>) {
      required("workload", self.workload);
      required("size", self.size);
      required("entries", self.table);
    } else {
      Side side = self;
      optional("values", side.At(Metric::kValue));
      if (side.Of(Metric::kValue).empty()) optional("nanoseconds", side.At(Metric::kTime));
      std::vector<double> least = LackedCores(self) ? LeastTimes(self) : std::vector<double>();
      optional("least_nanoseconds", least);
      side.At(Metric::kLeastTime) = least;
      for (const auto& [key, metric] : kSingleAmounts) {
        std::optional<double> amount = self.MedianOf(metric);
        optional(key, amount);
        if (amount) side.At(metric) = {*amount};
      }
      std::string skipped = WhyNoSamples(self);
      optional("skipped", skipped);
      if (!skipped.empty()) side.failure = FailureFrom(skipped);
      optional("note", side.note);
      if constexpr (!std::is_const_v<T>) self = std::move(side);
    }
  }
};

// Throws Error unless a race that was read from a file is complete and consistent.
void RequireWhole(const RaceResult& race) {
  const std::string where = "the contest " + Quote(race.name);
  Require(race.BaselineIndex() < race.entrants.size(), where, "lacks its baseline");
  Require(!race.heats.empty(), where, "has no race");
  for (const Entrant& entrant : race.entrants) {
    for (const Growth& growth : entrant.growth) {
      for (const Series& series :
           {growth.instructions, growth.Worst(), growth.heap_bytes.value_or(Series())}) {
        Require(series.sizes.size() == series.amounts.size() &&
                    std::ranges::adjacent_find(series.sizes, std::greater_equal()) ==
                        series.sizes.end() &&
                    std::ranges::count(series.sizes, 0) == 0,
                where, "has a series that lacks positive, ascending sizes with one amount each");
      }
      const Series& counted = growth.instructions;
      const auto is_whole = [&](const std::vector<double>& values) {
        return values.size() == counted.sizes.size();
      };
      Require(counted.sizes.empty() || (counted.quantities.size() + 1 == race.names.size() &&
                                        std::ranges::all_of(counted.quantities, is_whole)),
              where, "has a series that lacks a value of a quantity");
    }
  }
  constexpr double kLeastAmount = 1e-30;
  const auto positive = [](double amount) {
    return amount > kLeastAmount && std::isfinite(amount);
  };
  for (const Heat& heat : race.heats) {
    Require(heat.table.size() == race.entrants.size(), where, "lacks an entry per entrant");
    size_t rounds = 0;
    for (const Side& side : heat.table) rounds = std::max(rounds, side.Of(Metric::kTime).size());
    for (const Side& side : heat.table) {
      if (side.failure) continue;
      const std::vector<double>& times = side.Of(Metric::kTime);
      const std::optional<double> instructions = side.MedianOf(Metric::kInstructions);
      Require(times.size() == rounds && LeastTimes(side).size() == rounds &&
                  (rounds > 0 || instructions),
              where, "has an entry that lacks samples");
      Require(std::ranges::all_of(times, positive) &&
                  std::ranges::all_of(LeastTimes(side), positive) &&
                  positive(instructions.value_or(1)),
              where, "has a sample of zero");
    }
  }
}

}  // namespace

const Growth* Entrant::GrowthOn(const std::string& workload) const {
  const auto found = std::ranges::find(growth, workload,
                                       [](const Growth& one) { return one.instructions.workload; });
  return found == growth.end() ? nullptr : &*found;
}

const Diagnosis* Entrant::DiagnosisAt(const std::string& workload, uint64_t size) const {
  const auto found = std::ranges::find_if(diagnoses, [&](const Diagnosis& one) {
    return one.workload == workload && one.size == size;
  });
  return found == diagnoses.end() ? nullptr : &*found;
}

size_t Heat::Runners() const {
  return static_cast<size_t>(
      std::ranges::count_if(table, [](const Side& side) { return !side.failure; }));
}

size_t RaceResult::BaselineIndex() const {
  return static_cast<size_t>(std::ranges::find(entrants, baseline, &Entrant::name) -
                             entrants.begin());
}

size_t RaceResult::Survivors() const {
  return static_cast<size_t>(std::ranges::count(entrants, "", &Entrant::failure));
}

void SetCostsOfValues(RaceResult& race) {
  if (race.kind != "value") return;
  for (Heat& heat : race.heats) {
    for (Side& side : heat.table) {
      std::vector<double>& costs = side.At(Metric::kTime) = side.Of(Metric::kValue);
      for (double& cost : costs) cost = ValueOfCost(race, cost);
    }
  }
}

const std::vector<double>& LeastTimes(const Side& side) {
  return side.Of(side.Of(Metric::kLeastTime).empty() ? Metric::kTime : Metric::kLeastTime);
}

bool LackedCores(const Side& side) { return LeastTimes(side) != side.Of(Metric::kTime); }

std::string FormatResults(const Results& results) {
  return StoredAs<ResultsSchema>::Format(results);
}

Results ParseResults(std::string_view text, const std::string& name) {
  return ResultsFrom(ParseStored(text, name), name);
}

Results ResultsFrom(const nlohmann::json& json, const std::string& name) {
  return StoredAs<ResultsSchema>::Parse<Results>(json, name, [](const Results& results) {
    Require(!results.races.empty(), "it", "has no contest");
    std::ranges::for_each(results.races, RequireWhole);
  });
}

}  // namespace algorace
