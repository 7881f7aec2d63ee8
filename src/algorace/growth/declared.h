// Parses a declared complexity, which is free text, and checks measured counts against it.
//
//   const std::optional<Declared> declared = ReadDeclared("O(n) average, O(n^2) worst");
//   const bool broken = declared && Outgrows(series, declared->usual);
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "algorace/growth/order.h"

namespace algorace {

struct Declared {
  Order usual;
  Order worst;  // Equal to `usual`, unless the text gives a worst case.
};

// Parses text such as "O(n log n)", "Θ(N²); 5n steps", "linear" or "O(n) average, O(n^2) worst".
// Returns nullopt if it cannot be read as an order in n.
std::optional<Declared> ReadDeclared(std::string_view text);

// Splits "Θ(n); 5n steps" into the bound and the count of steps. What follows the semicolon stays
// with the bound if it is another case, as in "O(n^2) worst; O(n) average".
std::pair<std::string, std::string> SplitSteps(const std::string& declared);

// Whether the counts clearly grow faster than the bound.
bool Outgrows(const Series& series, Order bound);

// Whether the counts clearly stay within the bound. If their order is unclear, both this and
// Outgrows may be false.
bool StaysWithin(const Series& series, Order bound);

}  // namespace algorace
