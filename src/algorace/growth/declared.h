// Reads a declared complexity, which is free text, and holds counts to it.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "algorace/growth/order.h"

namespace algorace {

struct Declared {
  Order usual;
  Order worst;  // The same, unless the text has a part on the worst case.
};

// Takes "O(n log n)", "Θ(N²); 5n steps", "linear", "O(n) average, O(n^2) worst" and their like.
std::optional<Declared> ReadDeclared(std::string_view text);

// Parts "Θ(n); 5n steps" into the bound and the count of steps. What follows the semicolon stays
// with the bound if it is another case, as in "O(n^2) worst; O(n) average".
std::pair<std::string, std::string> SplitSteps(const std::string& declared);

// Whether the counts clearly grow faster than the bound.
bool Outgrows(const Series& series, Order bound);

// Whether they clearly do not. Counts of an unclear order may do neither.
bool Keeps(const Series& series, Order bound);

}  // namespace algorace
