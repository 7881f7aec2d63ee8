// Readers pass over fields that they do not know, so an optional one can be added. Any other change
// is a new format version: keep reading the old ones, and add a file of the new one to test/race/.
#include "algorace/race/results.h"

#include <algorithm>
#include <type_traits>

#include "absl/strings/str_format.h"
#include "algorace/algorace.h"
#include "algorace/base/json.h"
#include "algorace/base/quote.h"

namespace algorace {
namespace {

constexpr const char* kFormat = "algorace-results";
constexpr int kFormatVersion = 1;

// Names every field once, for both directions. `optional` ones are left out when empty.
template <class T>
void Fields(T& self, const auto& required, const auto& optional) {
  using Plain = std::remove_const_t<T>;
  if constexpr (std::is_same_v<Plain, Results>) {
    required("context", self.context);
    required("contests", self.problems);
  } else if constexpr (std::is_same_v<Plain, Context>) {
    required("date", self.date);
    required("cpu", self.cpu);
    required("cores", self.cores);
    required("system", self.system);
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
    optional("skipped", self.skipped);
    optional("note", self.note);
  }
}

template <class T>
Json Encode(const T& value) {
  if constexpr (std::is_aggregate_v<T>) {
    Json object = Json::object();
    const auto put = [&](const char* key, const auto& field) { object[key] = Encode(field); };
    Fields(value, put, [&](const char* key, const auto& field) {
      if (field != std::remove_cvref_t<decltype(field)>{}) put(key, field);
    });
    return object;
  } else if constexpr (std::is_same_v<T, std::optional<double>>) {
    return *value;
  } else if constexpr (std::is_scalar_v<T> || std::is_same_v<T, std::string>) {
    return value;
  } else {
    Json array = Json::array();
    for (const auto& element : value) array.push_back(Encode(element));
    return array;
  }
}

void Require(bool condition, const std::string& where, const char* fault) {
  if (!condition) throw Error(where + " " + fault);
}

template <class T>
void Decode(const nlohmann::json& json, const std::string& where, T& value) {
  if constexpr (std::is_aggregate_v<T>) {
    Require(json.is_object(), where, "is not an object");
    const auto take = [&](const char* key, auto& field) {
      if (json.contains(key)) Decode(json[key], where + "." + key, field);
    };
    const auto demand = [&](const char* key, auto& field) {
      Require(json.contains(key), where + "." + key, "is missing");
      take(key, field);
    };
    Fields(value, demand, take);
  } else if constexpr (std::is_same_v<T, std::optional<double>>) {
    Decode(json, where, value.emplace());
  } else if constexpr (std::is_scalar_v<T> || std::is_same_v<T, std::string>) {
    const bool fits = std::is_same_v<T, double> ? json.is_number() && json >= 0 && json < 1e18
                                                : json.type() == nlohmann::json(T{}).type();
    Require(fits, where, "has the wrong type or is out of range");
    json.get_to(value);
  } else {
    Require(json.is_array(), where, "is not a list");
    for (const nlohmann::json& element : json) {
      const std::string place = absl::StrFormat("%s[%d]", where, value.size());
      Decode(element, place, value.emplace_back());
    }
  }
}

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

double ErrorRate(const RacedProblem& problem) {
  return 0.01 / static_cast<double>(std::max<uint64_t>(problem.comparisons, 1));
}

double Stored(double sample) { return std::stod(absl::StrFormat("%.5g", sample)); }

std::string FormatResults(const Results& results) {
  Json json = {{"format", kFormat}, {"version", kFormatVersion}};
  json.update(Encode(results));
  return FormatJson(json);
}

Results ParseResults(std::string_view text, const std::string& name) {
  const nlohmann::json json = ParseJson(text, name);
  Require(json.contains("format") && json["format"] == kFormat && json.contains("version"), name,
          "is not a results file of `algorace compare`");
  if (json["version"] != kFormatVersion) {
    throw Error(absl::StrFormat("%s has format version %s, and this algorace reads only version %d",
                                name, Printable(json["version"].dump(), 20), kFormatVersion));
  }
  try {
    Results results;
    Decode(json, "results", results);
    Require(!results.problems.empty(), "it", "has no contest");
    std::ranges::for_each(results.problems, RequireWhole);
    return results;
  } catch (const Error& error) {
    throw Error(name + " is damaged: " + error.what());
  }
}

}  // namespace algorace
