#include "algorace/measure/printed.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "algorace/base/quote.h"
#include "algorace/os/pattern.h"

namespace algorace {
namespace {

std::set<std::string> RepeatedNames(const SampleTable& table) {
  std::set<std::string> repeated;
  for (const Side& side : table) {
    for (const PrintedRows& run : side.printed) {
      std::set<std::string> seen;
      for (const PrintedRow& row : run) {
        if (!seen.insert(row.name).second) repeated.insert(row.name);
      }
    }
  }
  return repeated;
}

std::string Shown(const PrintedRow& row) {
  constexpr size_t kMostLineBytes = 160;
  return Quote(row.line, kMostLineBytes);
}

// Adds a row to a series. `first` is the first row of that name with a value, on any side.
void Add(const PrintedRow& row, const PrintedRow* first, PrintedSeries& series) {
  series.values.push_back(row.value);
  if (!row.failure) series.step = std::min(series.step, row.step);
  if (series.failure) return;
  series.failure = row.failure;
  if (!row.failure && (row.is_time != first->is_time || row.unit != first->unit))
    series.failure = {Failure::kAmbiguous, 0,
                      "another unit in " + Shown(row) + " than in " + Shown(*first)};
}

}  // namespace

bool PrintedBenchmark::IsRate() const {
  static const Pattern kRate(
      "(/|(^|[ _])per[ _])((n|u|\u00B5|\u03BC|m)?s(ec|econd)?|min(ute)?|h(r|our)?)$|"
      "^([kmgt]?i?bps|[fqrt]ps|iops|[kmgt]?flops|[kmg]?hz)$");
  return !is_time && kRate.FoundIn(absl::AsciiStrToLower(unit));
}

std::vector<PrintedBenchmark> ByName(const SampleTable& table) {
  const std::set<std::string> repeated = RepeatedNames(table);
  std::vector<PrintedBenchmark> all;
  std::map<std::string, size_t> places;
  std::map<std::string, const PrintedRow*> firsts;
  for (size_t side = 0; side < table.size(); ++side) {
    for (const PrintedRows& run : table[side].printed) {
      std::map<std::string, const PrintedRow*> in_this_run;
      for (const PrintedRow& row : run) {
        const bool qualified = repeated.contains(row.name) && !row.title.empty();
        const std::string name = qualified ? row.title + ": " + row.name : row.name;
        if (places.try_emplace(name, all.size()).second)
          all.push_back({.name = name, .sides = std::vector<PrintedSeries>(table.size())});
        PrintedBenchmark& benchmark = all[places[name]];
        if (!row.failure && firsts.try_emplace(name, &row).second)
          std::tie(benchmark.is_time, benchmark.unit) = std::tie(row.is_time, row.unit);
        Add(row, row.failure ? nullptr : firsts[name], benchmark.sides[side]);
        if (const auto [earlier, is_new] = in_this_run.try_emplace(name, &row); !is_new) {
          benchmark.sides[side].failure = {
              Failure::kAmbiguous, 0,
              "that name twice, in " + Shown(*earlier->second) + " and " + Shown(row)};
        }
      }
    }
  }
  for (PrintedBenchmark& benchmark : all) {
    for (size_t side = 0; side < table.size(); ++side) {
      PrintedSeries& series = benchmark.sides[side];
      const size_t runs = table[side].printed.size();
      if (series.values.empty()) series.failure = {Failure::kAbsent};
      if (series.failure || series.values.size() == runs) continue;
      series.failure = {Failure::kMisprinted, 0,
                        absl::StrFormat("it in only %d of %d runs", series.values.size(), runs)};
    }
  }
  return all;
}

}  // namespace algorace
