#include "algorace/rank/printed.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "algorace/algorace.h"
#include "algorace/measure/printed.h"

namespace algorace {
namespace {

// An empty race for a row, with what rows need to have in common to be compared.
RaceResult RaceFor(const PrintedBenchmark& row, const RaceResult& commands, const RowRules& rules) {
  RaceResult race = {commands.entrants.size() == 1 ? "rows" : commands.name,
                     row.is_time ? "printed" : "value", "run"};
  if (rules.group) race.name = rules.group->Capture(row.name).value_or("the rest");
  if (row.is_time) {
    race.item = row.unit.empty() ? "op" : row.unit;
    return race;
  }
  race.unit = row.unit;
  race.higher_is_better =
      row.IsRate() || std::ranges::any_of(rules.higher_is_better, [&](const Pattern& pattern) {
        return pattern.FoundIn(row.name);
      });
  return race;
}

Side SideOf(const PrintedSeries& series, const Side& of_command, bool is_time) {
  if (of_command.failure) return {{of_command.failure}};
  if (series.failure.kind == Failure::kAbsent)
    return {{{Failure::kSkipped, 0, "it is not printed there"}}};
  if (series.failure) return {{series.failure}};
  if (std::ranges::min(series.values) == 0)
    return {{{Failure::kSkipped, 0, "it is printed as 0, which has no ratio to another value"}}};
  Side side;
  side.At(is_time ? Metric::kTime : Metric::kValue) = series.values;
  return side;
}

// Puts a side in its place, and adds the heat and the entrant if they are new.
void Enter(const std::string& name, const std::string& workload, uint64_t size, Side side,
           RaceResult& race) {
  const auto entrant = static_cast<size_t>(std::ranges::find(race.entrants, name, &Entrant::name) -
                                           race.entrants.begin());
  if (entrant == race.entrants.size()) race.entrants.push_back({name});
  const auto is_it = [&](const Heat& heat) {
    return heat.workload == workload && heat.size == size;
  };
  if (std::ranges::none_of(race.heats, is_it)) race.heats.push_back({workload, size});
  for (Heat& heat : race.heats)
    heat.table.resize(race.entrants.size(), SideOf({.failure = {Failure::kAbsent}}, {}, false));
  std::ranges::find_if(race.heats, is_it)->table[entrant] = std::move(side);
}

// Completes a race whose samples have all been entered.
void Finish(RaceResult& race, bool is_one_of_several) {
  SetCostsOfValues(race);
  std::ranges::stable_sort(race.heats, {}, &Heat::workload);
  for (const Heat& heat : race.heats) race.comparisons += heat.Runners() * (heat.Runners() - 1) / 2;
  if (!is_one_of_several) return;
  race.name += race.kind == "printed" ? ", time per " + race.item
               : race.unit.empty()    ? ", plain numbers"
                                      : ", " + race.unit;
  if (race.higher_is_better) race.name += " (higher is better)";
}

}  // namespace

bool PrintsRows(const RaceResult& commands) {
  return std::ranges::any_of(commands.heats, [](const Heat& heat) {
    return std::ranges::any_of(
        heat.table, [](const Side& side) { return !side.failure && !side.printed.empty(); });
  });
}

std::vector<RaceResult> RacesOfRows(const RaceResult& commands, const RowRules& rules) {
  const bool lone = commands.entrants.size() == 1;
  const Filter filter(rules.filter);
  std::map<std::tuple<std::string, std::string, std::string, std::string, bool>, RaceResult>
      by_kind;
  RaceResult blank;
  for (const Heat& heat : commands.heats) {
    for (const PrintedBenchmark& row : ByName(heat.table)) {
      if (!filter.Selects(row.name)) continue;
      // A row that never had a value has no unit either, and stays with the row before it.
      const bool has_unit = std::ranges::any_of(
          row.sides, [](const PrintedSeries& series) { return std::isfinite(series.step); });
      if (has_unit || blank.kind.empty()) blank = RaceFor(row, commands, rules);
      RaceResult& race =
          by_kind
              .try_emplace({blank.name, blank.kind, blank.item, blank.unit, blank.higher_is_better},
                           blank)
              .first->second;
      for (size_t side = 0; side < heat.table.size(); ++side) {
        Enter(lone ? row.name : commands.entrants[side].name, lone ? "" : row.name, heat.size,
              SideOf(row.sides[side], heat.table[side], row.is_time), race);
        if (!heat.table[side].note.empty())
          race.summary =
              "This ranks " + heat.table[side].note + ", and not the time of a whole run.";
      }
    }
  }
  if (by_kind.empty()) throw Error("--filter leaves out every row");
  std::map<std::string, size_t> namesakes;
  for (const auto& [key, race] : by_kind) ++namesakes[race.name];
  std::vector<RaceResult> races;
  for (auto& [key, race] : by_kind) {
    Finish(race, namesakes[race.name] > 1);
    races.push_back(std::move(race));
  }
  return races;
}

}  // namespace algorace
