#pragma once

#include <string>
#include <string_view>

#include "nlohmann/json.hpp"

namespace algorace {

using Json = nlohmann::ordered_json;

// Parses JSON as Google Benchmark writes it: a bare NaN or Infinity is null, numbers may be in the
// style of a locale, strings may hold control characters and broken UTF-8, and the first of two
// equal keys counts (the second is a user's counter). Throws Error, starting with `name`, on other
// faults and past 64 levels.
nlohmann::json ParseJson(std::string_view text, const std::string& name);

// The same for a file that we wrote, which is far quicker if it needs no mending.
nlohmann::json ParseStored(std::string_view text, const std::string& name);

// What ParseJson makes of a string with these bytes: those that are not UTF-8 count as Latin-1.
std::string AsParsed(std::string_view text);

// Indented, with a final line end.
std::string FormatJson(const Json& json);

}  // namespace algorace
