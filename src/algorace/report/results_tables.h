// The tables of a report on races.
#pragma once

#include <utility>

#include "algorace/decide/results.h"
#include "algorace/report/document.h"

namespace algorace {

// Every race, best first.
Table RankingTable(const RaceResult& race);

// The same in two tables that fit a screen: the times, and then all other metrics. The second has
// no row if there are none.
std::pair<Table, Table> SplitRanking(const Table& ranking);

// Each variant's idea and complexity. It has no row if nobody declared any.
Table IdeasTable(const RaceResult& race);

// Declared and measured orders. It has no row if none was measured.
Table GrowthTable(const RaceResult& race);

// For CSV: one row per variant and race, with bare numbers.
Table FlatTable(const Results& results);

}  // namespace algorace
