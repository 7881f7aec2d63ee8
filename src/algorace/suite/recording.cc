#include "algorace/suite/recording.h"

#include <algorithm>
#include <cmath>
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

double Nanoseconds(const Row& row, const std::string& name) {
  static const std::map<std::string, double> kUnits = {
      {"ns", 1}, {"us", 1e3}, {"ms", 1e6}, {"s", 1e9}};
  const auto unit = kUnits.find(row.value("time_unit", "ns"));
  if (unit == kUnits.end()) throw Error("unknown time unit " + Quote(row.value("time_unit", "")));
  const std::string parts = name + "/";
  const bool real =
      absl::StrContains(parts, "/real_time/") || absl::StrContains(parts, "/manual_time/");
  return Number(row, real ? "real_time" : "cpu_time") * unit->second;
}

void AddRow(const Row& row, const std::string& name, Recorded& benchmark) {
  if (Flag(row, "error_occurred")) {
    benchmark.status =
        Status{Status::kFailed, "reported " + Quote(row.value("error_message", ""), 200)};
    return;
  }
  if (Flag(row, "skipped")) {
    if (benchmark.status.ok())
      benchmark.status = {Status::kSkipped, Quote(row.value("skip_message", ""), 200)};
    return;
  }
  const double time = Nanoseconds(row, name);
  if (row.value("run_type", "iteration") == "aggregate") {
    const std::string kind = row.value("aggregate_name", "");
    const bool central = kind == "median" || (kind == "mean" && benchmark.times.empty());
    if (!benchmark.aggregates_only || !central) return;
    benchmark.times = {time};
  } else {
    if (std::exchange(benchmark.aggregates_only, false)) benchmark.times.clear();
    benchmark.times.push_back(time);
    benchmark.iterations = Number(row, "iterations");
    benchmark.items_per_second = Number(row, "items_per_second");
    benchmark.threads = static_cast<size_t>(std::clamp(Number(row, "threads"), 1.0, 1e6));
  }
  if (benchmark.status.ok() && !(time > 0 && std::isfinite(time))) {
    benchmark.status = {Status::kFailed, "reported no usable time"};
  }
}

Recording FromJson(const Row& json) {
  if (!json.contains("benchmarks") || !json["benchmarks"].is_array()) {
    throw Error("it has no list of \"benchmarks\"");
  }
  Recording recording;
  if (json.contains("context")) {
    for (const auto& item : json["context"].items()) {
      recording.context[item.key()] = item.value().dump();
    }
  }
  std::map<std::string, std::map<std::pair<double, double>, size_t>> places;
  for (const Row& row : json["benchmarks"]) {
    const std::string kind = row.value("aggregate_name", "");
    if (kind == "BigO" || kind == "RMS") continue;
    const auto name = row.at(row.contains("run_name") ? "run_name" : "name").get<std::string>();
    auto& namesakes = places[name];
    const auto [place, is_new] = namesakes.try_emplace(
        {Number(row, "family_index"), Number(row, "per_family_instance_index")},
        recording.benchmarks.size());
    if (is_new) recording.benchmarks.push_back({NumberedName(name, namesakes.size())});
    AddRow(row, name, recording.benchmarks[place->second]);
  }
  for (Recorded& benchmark : recording.benchmarks) {
    if (benchmark.status.ok() && benchmark.times.empty())
      benchmark.status = {Status::kFailed, "reported no time"};
  }
  return recording;
}

}  // namespace

Recording ParseRecording(std::string_view text, const std::string& name) {
  const Row json = ParseJson(text, name);
  try {
    return FromJson(json);
  } catch (const std::exception& error) {
    throw Error(name + " is not Google Benchmark's JSON: " + error.what());
  }
}

std::string NumberedName(const std::string& name, size_t occurrence) {
  return occurrence == 1 ? name : absl::StrCat(name, " #", occurrence);
}

}  // namespace algorace
