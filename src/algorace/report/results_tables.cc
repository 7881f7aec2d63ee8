#include "algorace/report/results_tables.h"

#include <array>
#include <map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "algorace/base/decimal.h"
#include "algorace/rank/standings.h"

namespace algorace {
namespace {

std::string Shown(const Side& side, Metric metric, std::string (*show)(double)) {
  const std::optional<double> amount = side.Typical(metric);
  return amount ? show(*amount) : "";
}

// Of time, of time at worst, and of memory.
std::array<std::string, 3> OrdersOf(const Growth* growth) {
  if (growth == nullptr) return {};
  return {Spell(OrderOf(growth->instructions)), Spell(OrderOf(growth->Worst())),
          Spell(OrderOf(growth->heap_bytes.value_or(Series())))};
}

// The constant is the one that gives the count at the largest size.
std::string WithConstant(const Series& series) {
  const std::optional<Order> order = OrderOf(series);
  if (!order || order == kExponential) return Spell(order);
  const double constant =
      ToDigits(series.amounts.back() / order->At(static_cast<double>(series.sizes.back())), 2);
  return absl::StrCat(constant < 1000 ? absl::StrCat(constant) : Rounded(constant),
                      order == Order{} ? "" : " " + Spell(order), " instructions");
}

std::string Note(const Entrant& entrant, const Side& side) {
  if (!entrant.failure.empty()) return WhyOut(side) == "wrong" ? "failed: wrong answer" : "failed";
  if (side.failure) return "skipped: " + WhyOut(side);
  return IsMostlyStartup(side) ? "mostly start-up"
         : entrant.yardstick   ? entrant.summary
                               : side.note;
}

}  // namespace

Table RankingTable(const RaceResult& race) {
  Table table(absl::StrFormat(
      "Input|>Rank|%s|>Per item|>Speed-up|>99%% interval|>To prepare per item|>Whole "
      "prepare|>Instructions|>Branch misses|>Allocations per call|>Peak memory|>Retained|Note",
      race.kind == "kernel" || race.kind == "suite" ? "Variant"
      : race.kind == "command"                      ? "Command"
                                                    : "Program"));
  table.columns[3].title = "Per " + race.item;
  table.columns[6].title = "To prepare, per " + race.item;
  for (const Heat& heat : race.heats) {
    const bool sizeless = heat.size == 0 && race.heats.size() == 1;
    std::string input = heat.workload + (sizeless || heat.workload.empty() ? "" : " ") +
                        (sizeless ? "" : SizeName(heat.size));
    for (const Standing& standing : Standings(race, heat)) {
      const Entrant& entrant = race.entrants[standing.entrant];
      const Side& side = heat.table[standing.entrant];
      const bool timed = standing.cost && IsTimed(heat);
      const Estimate* speedup =
          race.entrants.size() > 1 && standing.speedup ? &*standing.speedup : nullptr;
      table.rows.push_back(
          {std::exchange(input, ""),
           standing.place == 0 ? "" : absl::StrCat(standing.tied ? "=" : "", standing.place),
           entrant.name, timed ? Duration(standing.cost->value) : "",
           speedup ? Rounded(speedup->value) + "×" : "",
           !timed || !speedup              ? ""
           : entrant.name == race.baseline ? "baseline"
                                           : Rounded(speedup->low) + "–" + Rounded(speedup->high),
           Shown(side, Metric::kPrepareTime, Duration),
           Shown(side, Metric::kPrepareCallTime, Duration),
           Shown(side, Metric::kInstructions, Rounded),
           Shown(side, Metric::kBranchMisses,
                 [](double misses) { return absl::StrFormat("%.3f", misses); }),
           Shown(side, Metric::kAllocations, Tallied),
           Shown(side, Metric::kPeakBytes,
                 [](double bytes) { return bytes < 1 << 20 ? "under 1 MiB" : Bytes(bytes); }),
           Shown(side, Metric::kRetainedBytes, Bytes), Note(entrant, side)});
    }
  }
  return table;
}

Table IdeasTable(const RaceResult& race) {
  Table table("Variant|Idea|Time|Steps");
  bool declared = false;
  for (const Entrant& entrant : race.entrants) {
    const std::pair<std::string, std::string> time =
        absl::StrSplit(entrant.time, absl::MaxSplits("; ", 1));
    table.rows.push_back({entrant.name, entrant.summary, time.first, time.second});
    declared |= !entrant.summary.empty() || !entrant.time.empty();
  }
  if (!declared) table.rows.clear();
  return table;
}

Table GrowthTable(const RaceResult& race) {
  Table table(
      "Workload|Variant|Declared|Measured|>Up to size|Worst found|Declared space|Heap memory");
  for (const Sweep& sweep : Sweeps(race)) {
    std::string workload = sweep[0]->workload;
    for (const Entrant& entrant : race.entrants) {
      const Growth* growth = entrant.GrowthOn(sweep[0]->workload);
      if (growth == nullptr) continue;
      const auto [order, worst, memory] = OrdersOf(growth);
      const std::vector<uint64_t>& sizes = growth->instructions.sizes;
      table.rows.push_back(
          {std::exchange(workload, ""), entrant.name,
           entrant.time.substr(0, entrant.time.find("; ")), WithConstant(growth->instructions),
           sizes.empty() ? "" : SizeName(sizes.back()),
           worst + (growth->worst ? " on " + growth->worst->workload : ""), entrant.space, memory});
    }
  }
  return table;
}

Table FlatTable(const Results& results) {
  Table table(
      "problem|kind|workload|size|variant|baseline|rank|tied|ns_per_item|ns_low|ns_high|speedup|"
      "speedup_low|speedup_high|instructions|branch_misses|complexity|note|prepare_ns_per_item|"
      "allocations_per_call|peak_bytes|order|worst_order|memory_order|retained_bytes");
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
             {IsTimed(heat) ? standing.cost : std::nullopt, standing.speedup}) {
          for (const auto part : {&Estimate::value, &Estimate::low, &Estimate::high}) {
            row.push_back(estimate ? absl::StrCat((*estimate).*part) : "");
          }
        }
        const auto bare = [&](Metric metric) {
          return Shown(side, metric, [](double amount) { return absl::StrCat(amount); });
        };
        row.insert(row.end(), {bare(Metric::kInstructions), bare(Metric::kBranchMisses),
                               entrant.time, Note(entrant, side), bare(Metric::kPrepareTime),
                               bare(Metric::kAllocations), bare(Metric::kPeakBytes)});
        const Growth* growth = entrant.GrowthOn(heat.workload);
        if (!orders.contains(growth)) orders[growth] = OrdersOf(growth);
        std::ranges::copy(orders[growth], std::back_inserter(row));
        row.push_back(Shown(side, Metric::kRetainedBytes,
                            [](double bytes) { return absl::StrFormat("%.0f", bytes); }));
        table.rows.push_back(std::move(row));
      }
    }
  }
  return table;
}

}  // namespace algorace
