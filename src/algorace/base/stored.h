// Writes structs as versioned JSON, and reads them back with every type checked.
#pragma once

#include <cmath>
#include <string>
#include <type_traits>

#include "absl/strings/str_format.h"
#include "algorace/algorace.h"
#include "algorace/base/json.h"
#include "algorace/base/quote.h"

namespace algorace {

inline void Require(bool condition, const std::string& where, const char* fault) {
  if (!condition) throw Error(where + " " + fault);
}

// `Schema` has kFormat and kVersion, and Fields(self, required, optional), which names every field
// of every struct once, for both directions. Optional fields are left out when empty. Readers pass
// over fields that they do not know, so an optional one can be added. Any other change is a new
// version: keep reading the old ones, and add a file of the new one to the tests.
template <class Schema>
class StoredAs {
 public:
  static std::string Format(const auto& value) {
    Json json = {{"format", Schema::kFormat}, {"version", Schema::kVersion}};
    json.update(Encode(value));
    return FormatJson(json);
  }

  static bool Is(const nlohmann::json& json) {
    return json.contains("format") && json["format"] == Schema::kFormat && json.contains("version");
  }

  // `check` throws Error for what the types alone do not rule out.
  template <class T>
  static T Parse(const nlohmann::json& json, const std::string& name, void (*check)(const T&)) {
    Require(Is(json), name, "is not a results file of `algorace compare` or a verdict of `gate`");
    if (json["version"] != Schema::kVersion) {
      throw Error(
          absl::StrFormat("%s has format version %s, and this algorace reads only version %d", name,
                          Printable(json["version"].dump(), 20), Schema::kVersion));
    }
    try {
      T value;
      Decode(json, "results", value);
      check(value);
      return value;
    } catch (const Error& error) {
      throw Error(name + " is damaged: " + error.what());
    }
  }

 private:
  template <class T>
  static constexpr bool kPlain = std::is_scalar_v<T> || std::is_same_v<T, std::string>;

  template <class T>
  static Json Encode(const T& value) {
    if constexpr (std::is_aggregate_v<T>) {
      Json object = Json::object();
      const auto put = [&](const char* key, const auto& field) { object[key] = Encode(field); };
      Schema::Fields(value, put, [&](const char* key, const auto& field) {
        if (Encode(field) != Encode(std::remove_cvref_t<decltype(field)>{})) put(key, field);
      });
      return object;
    } else if constexpr (kPlain<T>) {
      return value;
    } else if constexpr (requires { value.has_value(); }) {
      return value ? Encode(*value) : Json();
    } else {
      Json array = Json::array();
      for (const auto& element : value) array.push_back(Encode(element));
      return array;
    }
  }

  template <class T>
  static void Decode(const nlohmann::json& json, const std::string& where, T& value) {
    if constexpr (std::is_aggregate_v<T>) {
      Require(json.is_object(), where, "is not an object");
      const auto take = [&](const char* key, auto& field) {
        if (json.contains(key)) Decode(json[key], where + "." + key, field);
      };
      const auto demand = [&](const char* key, auto& field) {
        Require(json.contains(key), where + "." + key, "is missing");
        take(key, field);
      };
      Schema::Fields(value, demand, take);
    } else if constexpr (std::is_same_v<T, double>) {
      if (json.is_null() && std::isinf(value)) return;  // JSON has no infinity.
      Require(json.is_number() && json >= 0 && json < 1e18, where, kMisfit);
      json.get_to(value);
    } else if constexpr (kPlain<T>) {
      Require(json.type() == nlohmann::json(T{}).type() && nlohmann::json(json.get<T>()) == json,
              where, kMisfit);
      json.get_to(value);
    } else if constexpr (requires { value.has_value(); }) {
      if (!json.is_null()) Decode(json, where, value.emplace());
    } else {
      Require(json.is_array(), where, "is not a list");
      for (const nlohmann::json& element : json) {
        const std::string place = absl::StrFormat("%s[%d]", where, value.size());
        Decode(element, place, value.emplace_back());
      }
    }
  }

  static constexpr const char* kMisfit = "has the wrong type or is out of range";
};

}  // namespace algorace
