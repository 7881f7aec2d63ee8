#include "algorace/report/results_tables.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "algorace/base/decimal.h"
#include "algorace/decide/leads.h"
#include "algorace/growth/bounds.h"
#include "algorace/why/profile_fields.h"

namespace algorace {
namespace {

std::string Shown(const Side& side, Metric metric, std::string (*show)(double)) {
  const std::optional<double> amount = side.MedianOf(metric);
  return amount ? show(*amount) : "";
}

// The measured orders of instructions, of instructions on the worst pattern, and of heap memory.
// Only functions have the last two.
std::array<std::string, 3> OrdersOf(const RaceResult& race, const Growth* growth,
                                    const std::string& size_name) {
  if (growth == nullptr) return {};
  const auto order = [&](const Series& series) { return FormatOrder(OrderOf(series), size_name); };
  if (race.kind != "kernel") return {order(growth->instructions)};
  return {order(growth->instructions), order(growth->Worst()),
          order(growth->heap_bytes.value_or(Series()))};
}

// Such as "12 n log n instructions".
std::string TimesConstant(double constant, const std::string& formula) {
  constexpr double kLeastGrouped = 1000;  // From here on, thousands are grouped.
  constant = RoundToSignificant(constant, 2);
  return absl::StrCat(constant < kLeastGrouped ? absl::StrCat(constant) : Rounded(constant),
                      formula == "1" ? "" : " " + formula, " instructions");
}

// Whether a sum in the formula lies outside all brackets, or it starts with a number of its own.
bool NeedsBrackets(const std::string& formula) {
  int depth = 0;
  for (const char c : formula) {
    depth += c == '(' ? 1 : c == ')' ? -1 : 0;
    if (depth == 0 && (c == '+' || c == '-')) return true;
  }
  return formula.find_first_of("0123456789") == 0;
}

// The declared formula if it has named quantities and fits, and otherwise the order in the size.
// The constant factor is the one that gives the count at the largest size.
std::string Measured(const RaceResult& race, const Entrant& entrant, const Series& series) {
  const std::optional<Declared> declared = TryDeclared(entrant.time, race.names);
  if (declared && !declared->usual.formula.OrderInSize()) {
    const auto& [text, formula] = declared->usual;
    if (const std::optional<double> constant = FittingConstant(series, formula))
      return TimesConstant(*constant, NeedsBrackets(text) ? "(" + text + ")" : text);
  }
  const std::optional<Order> order = OrderOf(series);
  if (const std::optional<Order> nearest = NearestOrder(series); nearest && !order)
    return "unclear, a little over " + FormatOrder(Order{nearest->power}, race.names[0]);
  if (!order || order == kExponential) return FormatOrder(order);
  return TimesConstant(series.amounts.back() / order->At(static_cast<double>(series.sizes.back())),
                       FormatOrder(order, race.names[0]));
}

std::string Note(const RaceResult& race, const Heat& heat, size_t index) {
  const Entrant& entrant = race.entrants[index];
  const Side& side = heat.table[index];
  if (!entrant.failure.empty())
    return side.failure.WrongAnswer() ? "failed: wrong answer" : "failed";
  if (side.failure) return "skipped: " + side.failure.detail;
  if (IsMostlyStartup(side)) return "mostly start-up";
  if (entrant.yardstick) return entrant.summary;
  std::vector<std::string> notes;
  if (!side.note.empty()) notes.push_back(side.note);
  if (LooksEmpty(race, heat, side))
    notes.emplace_back("as quick as an empty loop, so its work may be optimised away");
  if (LackedCores(side)) notes.emplace_back("other processes took cores from it");
  return absl::StrJoin(notes, "; ");
}

std::string CostName(const RaceResult& race, double cost) {
  return race.kind == "value" ? WithUnit(ValueOfCost(race, cost), race.unit) : Duration(cost);
}

// Positions in the ranking table. The other metrics lie between the first kTimeColumns columns and
// the note.
constexpr size_t kInputColumn = 0;
constexpr size_t kNameColumn = 2;
constexpr size_t kPerItemColumn = 3;
constexpr size_t kSpeedupColumn = 4;
constexpr size_t kPreparePerItemColumn = 6;
constexpr ptrdiff_t kTimeColumns = 6;

// If too many entrants of a heat were skipped for one reason to list them all, returns the most
// common such note and their number. Otherwise the number is 0.
std::pair<std::string, size_t> SkippedCrowd(const RaceResult& race, const Heat& heat) {
  constexpr size_t kMostListed = 5;
  std::map<std::string, size_t> counts;
  std::pair<std::string, size_t> crowd;
  for (size_t i = 0; i < heat.table.size(); ++i) {
    if (!heat.table[i].failure || !race.entrants[i].failure.empty()) continue;
    const std::string note = Note(race, heat, i);
    if (++counts[note] > std::max(kMostListed, crowd.second)) crowd = {note, counts[note]};
  }
  return crowd;
}

}  // namespace

Table RankingTable(const RaceResult& race) {
  Table table(absl::StrFormat(
      "Input|>Rank|%s|>Per item|>Speed-up|>99%% interval|>To prepare per item|>Whole "
      "prepare|>Instructions|>Simulated branch misses|>Allocations per call|>Peak "
      "memory|>Retained|Note",
      race.kind == "command"                          ? "Command"
      : race.kind == "program" || race.kind == "text" ? "Program"
                                                      : "Variant"));
  const bool by_value = race.kind == "value";
  table.columns[kPerItemColumn].title = by_value ? "Value" : "Per " + race.item;
  if (by_value) table.columns[kSpeedupColumn].title = "Times better";
  table.columns[kPreparePerItemColumn].title = "To prepare, per " + race.item;
  for (const Heat& heat : race.heats) {
    const bool sizeless =
        heat.size == 0 && (race.heats.size() == 1 || race.kind == "printed" || by_value);
    std::string input = heat.workload + (sizeless || heat.workload.empty() ? "" : " ") +
                        (sizeless ? "" : SizeName(heat.size));
    const auto [crowd_note, crowd] = SkippedCrowd(race, heat);
    for (const Standing& standing : Standings(race, heat)) {
      const Entrant& entrant = race.entrants[standing.entrant];
      const Side& side = heat.table[standing.entrant];
      if (side.failure && Note(race, heat, standing.entrant) == crowd_note) continue;
      const bool timed = standing.cost && IsTimed(heat);
      const Estimate* speedup =
          race.entrants.size() > 1 && standing.speedup ? &*standing.speedup : nullptr;
      table.rows.push_back(
          {std::exchange(input, ""),
           standing.place == 0 ? "" : absl::StrCat(standing.tied ? "=" : "", standing.place),
           entrant.name, timed ? CostName(race, standing.cost->value) : "",
           speedup ? Rounded(speedup->value) + "×" : "",
           !timed || !speedup              ? ""
           : entrant.name == race.baseline ? "baseline"
                                           : Rounded(speedup->low) + "–" + Rounded(speedup->high),
           Shown(side, Metric::kPrepareTime, Duration),
           Shown(side, Metric::kPrepareCallTime, Duration),
           Shown(side, Metric::kInstructions, Rounded),
           Shown(side, Metric::kBranchMisses,
                 [](double misses) { return absl::StrFormat("%.3f", misses); }),
           Shown(side, Metric::kAllocations, FormatCount),
           Shown(side, Metric::kPeakBytes,
                 [](double bytes) { return bytes < 1 << 20 ? "under 1 MiB" : Bytes(bytes); }),
           Shown(side, Metric::kRetainedBytes, Bytes), Note(race, heat, standing.entrant)});
    }
    if (crowd == 0) continue;
    std::vector<std::string>& row = table.rows.emplace_back(table.columns.size());
    row[kInputColumn] = input;
    row[kNameColumn] = absl::StrCat(crowd, " others");
    row.back() = crowd_note;
  }
  return table;
}

std::pair<Table, Table> SplitRanking(const Table& ranking) {
  // Moves the cells of the other metrics out of a row, into a new one.
  const auto split_off = [](auto& row) {
    std::vector others = {row[kInputColumn], row[kNameColumn]};
    others.insert(others.end(), row.begin() + kTimeColumns, row.end() - 1);
    row.erase(row.begin() + kTimeColumns, row.end() - 1);
    return others;
  };
  Table times = ranking;
  Table others;
  others.columns = split_off(times.columns);
  bool any = false;
  for (std::vector<std::string>& row : times.rows) {
    any |= !std::all_of(row.begin() + kTimeColumns, row.end() - 1,
                        [](const std::string& cell) { return cell.empty(); });
    others.rows.push_back(split_off(row));
  }
  if (!any) others.rows.clear();
  return {times, others};
}

Table IdeasTable(const RaceResult& race) {
  Table table("Variant|Idea|Time|Steps");
  bool declared = false;
  for (const Entrant& entrant : race.entrants) {
    const auto [bound, steps] = SplitSteps(entrant.time);
    table.rows.push_back({entrant.name, entrant.summary, bound, steps});
    declared |= !entrant.summary.empty() || !entrant.time.empty();
  }
  if (!declared) table.rows.clear();
  return table;
}

Table GrowthTable(const RaceResult& race) {
  Table table(absl::StrCat("Workload|", race.kind == "command" ? "Command" : "Variant",
                           "|Declared|Measured|>Up to ", SizeLabel(race),
                           "|>Fixed cost|Worse pattern|Declared space|Heap memory"));
  for (const Sweep& sweep : Sweeps(race)) {
    std::string workload = sweep[0]->workload;
    for (const Entrant& entrant : race.entrants) {
      const Growth* growth = entrant.GrowthOn(sweep[0]->workload);
      if (growth == nullptr) continue;
      const auto [order, worst, memory] = OrdersOf(race, growth, race.names[0]);
      const std::vector<uint64_t>& sizes = growth->instructions.sizes;
      table.rows.push_back(
          {std::exchange(workload, ""), entrant.name, SplitSteps(entrant.time).first,
           Measured(race, entrant, growth->instructions),
           sizes.empty() ? "" : SizeName(sizes.back()),
           growth->fixed_instructions > 0 ? Rounded(growth->fixed_instructions) : "",
           growth->worst   ? worst + " on " + growth->worst->workload
           : worst.empty() ? ""
                           : "none found",
           entrant.space, memory});
    }
  }
  return table;
}

Table FlatTable(const Results& results) {
  Table table(
      "problem|kind|workload|size|variant|baseline|rank|tied|ns_per_item|ns_low|ns_high|speedup|"
      "speedup_low|speedup_high|instructions|branch_misses|complexity|note|prepare_ns_per_item|"
      "allocations_per_call|peak_bytes|order|worst_order|memory_order|retained_bytes|value|unit|"
      "cause");
  std::map<const Growth*, std::array<std::string, 3>> orders;
  for (const RaceResult& race : results.races) {
    for (const Heat& heat : race.heats) {
      for (const Standing& standing : Standings(race, heat)) {
        const Entrant& entrant = race.entrants[standing.entrant];
        const Side& side = heat.table[standing.entrant];
        std::vector<std::string> row = {race.name,
                                        race.kind,
                                        heat.workload,
                                        absl::StrCat(heat.size),
                                        entrant.name,
                                        race.baseline,
                                        standing.place == 0 ? "" : absl::StrCat(standing.place),
                                        standing.tied ? "true" : "false"};
        for (const auto& estimate :
             {IsTimed(heat) && race.kind != "value" ? standing.cost : std::nullopt,
              standing.speedup}) {
          for (const auto part : {&Estimate::value, &Estimate::low, &Estimate::high}) {
            row.push_back(estimate ? absl::StrCat((*estimate).*part) : "");
          }
        }
        const auto bare = [&](Metric metric) {
          return Shown(side, metric, [](double amount) { return absl::StrCat(amount); });
        };
        row.insert(row.end(),
                   {bare(Metric::kInstructions), bare(Metric::kBranchMisses), entrant.time,
                    Note(race, heat, standing.entrant), bare(Metric::kPrepareTime),
                    bare(Metric::kAllocations), bare(Metric::kPeakBytes)});
        const Growth* growth = entrant.GrowthOn(heat.workload);
        if (!orders.contains(growth)) orders[growth] = OrdersOf(race, growth, "n");
        std::ranges::copy(orders[growth], std::back_inserter(row));
        row.push_back(Shown(side, Metric::kRetainedBytes,
                            [](double bytes) { return absl::StrFormat("%.0f", bytes); }));
        row.push_back(Shown(side, Metric::kValue,
                            [](double value) { return absl::StrFormat("%.15g", value); }));
        row.push_back(race.unit);
        const Diagnosis* why = entrant.DiagnosisAt(heat.workload, heat.size);
        row.push_back(why == nullptr || why->behind.empty() ? "" : NameOf(why->cause));
        table.rows.push_back(std::move(row));
      }
    }
  }
  return table;
}

}  // namespace algorace
