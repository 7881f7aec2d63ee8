// Looks things up by the name that a user typed.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace algorace {

// Throws Error with the valid names if `name` is not among them. `kind` is what they name.
size_t IndexOf(const std::vector<std::string>& names, std::string_view name, std::string_view kind);

// "1 test", "2 tests".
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
