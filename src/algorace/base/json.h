// Reads and writes JSON. The reader also accepts the invalid JSON that Google Benchmark can write.
//
//   const nlohmann::json json = ParseJson(R"({"real_time": NaN})", "base.json");
//   const bool unknown = json["real_time"].is_null();  // True.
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

// Like ParseJson, for a file that algorace wrote. It tries a strict parse first, which is far
// quicker, and repairs the text only if that fails.
nlohmann::json ParseStored(std::string_view text, const std::string& name);

// Returns what ParseJson makes of a string with these bytes. Bytes that are not valid UTF-8 are
// read as Latin-1.
std::string AsParsed(std::string_view text);

// Returns indented text that ends in a newline.
std::string FormatJson(const Json& json);

}  // namespace algorace
