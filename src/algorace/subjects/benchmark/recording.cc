#include "algorace/subjects/benchmark/recording.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "algorace/algorace.h"
#include "algorace/base/json.h"
#include "algorace/base/quote.h"

namespace algorace {
namespace {

using Row = nlohmann::json;

double Number(const Row& row, const char* key) {
  return row.contains(key) && row[key].is_number() ? row[key].get<double>() : 0;
}

bool Flag(const Row& row, const char* key) { return row.contains(key) && row[key] == true; }

double NanosecondsPerUnit(const Row& row) {
  static const std::map<std::string, double> kUnits = {
      {"ns", 1}, {"us", 1e3}, {"ms", 1e6}, {"s", 1e9}};
  const auto unit = kUnits.find(row.value("time_unit", "ns"));
  if (unit == kUnits.end()) throw Error("unknown time unit " + Quote(row.value("time_unit", "")));
  return unit->second;
}

// Before Google Benchmark 1.5, only a suffix such as _mean marked a row as an aggregate. This gives
// such rows the fields of later versions.
void MarkOldAggregates(Row& rows) {
  std::set<std::string> names;
  for (const Row& row : rows) names.insert(row.value("name", ""));
  for (Row& row : rows) {
    const std::string name = row.value("name", "");
    const size_t mark = name.rfind('_');
    if (row.contains("run_type") || mark == std::string::npos) continue;
    const std::string stem = name.substr(0, mark);
    const std::string kind = name.substr(mark + 1);
    const bool statistic = kind == "mean" || kind == "median" || kind == "stddev";
    if (!(statistic && names.contains(stem + "_stddev")) && kind != "BigO" && kind != "RMS")
      continue;
    row.update({{"run_name", stem}, {"run_type", "aggregate"}, {"aggregate_name", kind}});
  }
}

// Adds a repetition, an aggregate or a failure. Aggregates count only if there is no repetition.
void AddRow(const Row& row, Recorded& benchmark) {
  constexpr double kMostThreads = 1e6;
  if (Flag(row, "error_occurred")) {
    benchmark.failure = {Failure::kReported, 0, Quote(row.value("error_message", ""), 200)};
    return;
  }
  if (Flag(row, "skipped")) {
    if (!benchmark.failure)
      benchmark.failure = {Failure::kSkipped, 0, Quote(row.value("skip_message", ""), 200)};
    return;
  }
  if (!row.contains("real_time") && !row.contains("cpu_time")) throw Error("a row has no times");
  const bool aggregate = row.value("run_type", "iteration") == "aggregate";
  if (aggregate) {
    const std::string kind = row.value("aggregate_name", "");
    const bool central = kind == "median" || (kind == "mean" && benchmark.times().empty());
    if (!benchmark.aggregates_only || !central) return;
  }
  if (std::exchange(benchmark.aggregates_only, aggregate))
    benchmark.real_times = benchmark.cpu_times = {};
  benchmark.real_times.push_back(Number(row, "real_time") * NanosecondsPerUnit(row));
  benchmark.cpu_times.push_back(Number(row, "cpu_time") * NanosecondsPerUnit(row));
  benchmark.iterations = Number(row, "iterations");
  benchmark.threads = static_cast<size_t>(std::clamp(Number(row, "threads"), 1.0, kMostThreads));
  benchmark.memory_managed = row.contains("allocs_per_iter") && row.contains("max_bytes_used");
}

// Falls back on real time if a CPU time is unusable. A coarse CPU clock, as on Windows, reads 0 for
// short runs.
void SettleClock(Recorded& benchmark) {
  const auto usable = [&] {
    return !benchmark.times().empty() && std::ranges::all_of(benchmark.times(), [](double time) {
      return time > 0 && std::isfinite(time);
    });
  };
  benchmark.by_real_time |= !usable();
  if (!benchmark.failure && !usable())
    benchmark.failure = {Failure::kNoResult, 0, "no usable time"};
}

Recording FromJson(Row json) {
  if (!json.contains("benchmarks") || !json["benchmarks"].is_array()) {
    throw Error("it has no list of \"benchmarks\"");
  }
  Recording recording;
  if (json.contains("context")) {
    for (const auto& item : json["context"].items()) {
      recording.context[item.key()] =
          item.value().is_string() ? item.value().get<std::string>() : item.value().dump();
    }
  }
  MarkOldAggregates(json["benchmarks"]);
  // By name, then in the order of registration, which random interleaving does not keep.
  std::map<std::string, std::map<std::pair<double, double>, Recorded>> all;
  for (const Row& row : json["benchmarks"]) {
    const std::string kind = row.value("aggregate_name", "");
    if (kind == "BigO" || kind == "RMS") continue;
    const auto name = row.at(row.contains("run_name") ? "run_name" : "name").get<std::string>();
    Recorded& benchmark =
        all[name][{Number(row, "family_index"), Number(row, "per_family_instance_index")}];
    benchmark.by_real_time = AsksForRealTime(name);
    AddRow(row, benchmark);
  }
  for (auto& [name, namesakes] : all) {
    size_t occurrence = 0;
    for (auto& [place, benchmark] : namesakes) {
      SettleClock(benchmark);
      recording.benchmarks[NumberedName(name, ++occurrence)] = std::move(benchmark);
    }
  }
  return recording;
}

}  // namespace

Recording ParseRecording(std::string_view text, const std::string& name) {
  const size_t start = text.find_first_not_of(" \t\r\n");
  if (start != std::string_view::npos && text[start] != '{' && text[start] != '[') {
    throw Error(name +
                " is neither an executable nor JSON. If it is console output or CSV, record again "
                "with --benchmark_out=FILE --benchmark_out_format=json --benchmark_repetitions=20");
  }
  Row json = ParseJson(text, name);
  try {
    return FromJson(std::move(json));
  } catch (const std::exception& error) {
    throw Error(name + " is not Google Benchmark's JSON: " + error.what());
  }
}

bool HasPart(const std::string& name, const std::string& part) {
  return absl::StrContains(name + "/", "/" + part + (part.ends_with(':') ? "" : "/"));
}

std::string NumberedName(const std::string& name, size_t occurrence) {
  return occurrence == 1 ? name : absl::StrCat(name, " #", occurrence);
}

}  // namespace algorace
