// Writes the sentences of a report that say who won, and what the race could not tell.
//
//   document.emplace_back(Paragraph{Headline(results)});
#pragma once

#include <string>

#include "algorace/decide/leads.h"

namespace algorace {

// A report's first paragraph: the failures, the winner of each race, and their limits.
std::string Headline(const Results& results);

// A sentence on why the race has no overall winner, or nothing if it has one.
std::string WhyNoWinner(const RaceResult& race, const std::vector<Overall>& ranking);

// Joins the entrants' names in alphabetical order, as in "radix tied with std" for " tied with ".
std::string JoinNames(const RaceResult& race, const std::set<size_t>& entrants, const char* word);

// A sentence, with a space before it, for each reason to doubt the first place at some sizes.
std::string DescribeDoubts(const RaceResult& race, const Sweep& sweep);

// Whether all programs took about as long as on the smallest input.
bool OnlyStartup(const RaceResult& race);

}  // namespace algorace
