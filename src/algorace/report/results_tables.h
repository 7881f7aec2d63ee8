// Builds the tables of a report on races.
//
//   const std::string text = ToText({RankingTable(race)}, /*colour=*/false);
//   const std::string csv = ToCsv(FlatTable(results));
#pragma once

#include <utility>

#include "algorace/decide/results.h"
#include "algorace/report/document.h"

namespace algorace {

// The entrants of every heat, best first.
Table RankingTable(const RaceResult& race);

// Splits that table into two that fit a screen: the times, and all other metrics. The second has no
// rows if there are no other metrics.
std::pair<Table, Table> SplitRanking(const Table& ranking);

// Each variant's idea and complexity. It has no row if nobody declared any.
Table IdeasTable(const RaceResult& race);

// Declared and measured orders. It has no row if none was measured.
Table GrowthTable(const RaceResult& race);

// For CSV: one row per entrant and heat, with bare numbers.
Table FlatTable(const Results& results);

}  // namespace algorace
