// Reads a declared complexity, which is free text, and holds counts to it.
#pragma once

#include <string_view>

#include "algorace/growth/order.h"

namespace algorace {

struct Declared {
  Order usual;
  Order worst;  // The same, unless the text has a part on the worst case.
};

// Takes "O(n log n)", "Θ(N²); 5n steps", "linear", "O(n) average, O(n^2) worst" and their like.
std::optional<Declared> ReadDeclared(std::string_view text);

// Whether the counts clearly grow faster than the bound.
bool Outgrows(const Series& series, Order bound);

}  // namespace algorace
