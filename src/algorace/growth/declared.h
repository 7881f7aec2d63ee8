// Parses a declared complexity, which is free text around one or two formulas.
//
//   const Declared declared = ReadDeclared("O(n) average, O(n^2) worst", {"n"});
//   const bool broken = JudgeGrowth(series, declared.usual) == Compliance::kBeyond;
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "algorace/growth/formula.h"

namespace algorace {

// An upper bound on growth.
struct Bound {
  std::string text;  // As it was written, but without the O(...) around it.
  Formula formula;
};

struct Declared {
  Bound usual;
  Bound worst;  // Equal to `usual`, unless the text gives a worst case.
};

// Parses text such as "O(n log n)", "Θ(N²); 5n steps", "linear" or "O(V + E) average, O(VE) worst".
// The first of the names is that of the size. Throws UnknownName for such a name within O(...) or
// Θ(...), and otherwise Error if the text cannot be read.
Declared ReadDeclared(const std::string& text, const std::vector<std::string>& names);

// Like ReadDeclared, but returns nullopt in place of throwing.
std::optional<Declared> TryDeclared(const std::string& text, const std::vector<std::string>& names);

// Splits "Θ(n); 5n steps" into the bound and the count of steps. What follows the semicolon stays
// with the bound if it is another case, as in "O(n^2) worst; O(n) average".
std::pair<std::string, std::string> SplitSteps(const std::string& declared);

}  // namespace algorace
