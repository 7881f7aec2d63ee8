// Looks things up by the name that a user typed, and helps to name things in messages.
//
//   const size_t index = IndexOf(NamesOf(problem.variants), "table", "variant");
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace algorace {

// Returns the position of `name`, or throws an Error that lists the valid names. `kind` is the noun
// for that message, such as "variant".
size_t IndexOf(const std::vector<std::string>& names, std::string_view name, std::string_view kind);

// Returns a count with its noun, such as "1 test" or "2 tests".
inline std::string Plural(size_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

std::vector<std::string> NamesOf(const auto& things) {
  std::vector<std::string> names;
  names.reserve(things.size());
  for (const auto& thing : things) names.push_back(thing.name);
  return names;
}

}  // namespace algorace
