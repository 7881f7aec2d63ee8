// Writes structs as versioned JSON, and reads them back with every type checked.
//
//   const std::string text = StoredAs<ResultsSchema>::Format(results);
//   const Results copy = StoredAs<ResultsSchema>::Parse<Results>(ParseStored(text, name), name,
//                                                                CheckResults);
#pragma once

#include <cmath>
#include <functional>
#include <string>
#include <type_traits>

#include "absl/strings/str_format.h"
#include "algorace/algorace.h"
#include "algorace/base/json.h"
#include "algorace/base/quote.h"

namespace algorace {

// Throws an Error that reads "<where> <fault>" unless the condition holds.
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

  // Whether `json` claims to be in this format, in any version.
  static bool Is(const nlohmann::json& json) {
    return json.contains("format") && json["format"] == Schema::kFormat && json.contains("version");
  }

  // Throws Error, starting with `name`, if the file has another format or version, or is damaged.
  // `check` should throw Error for invalid content that the types alone do not rule out.
  template <class T>
  static T Parse(const nlohmann::json& json, const std::string& name, void (*check)(const T&)) {
    Require(Is(json), name, "is not a results file of `algorace compare` or a verdict of `gate`");
    if (json["version"] != Schema::kVersion) {
      throw Error(absl::StrFormat(
          "%s has format version %s, and this algorace reads only version %d", name,
          json["version"].is_primitive() ? Printable(json["version"].dump(), 20) : "?",
          Schema::kVersion));
    }
    try {
      T value;
      Decode(json, value);
      check(value);
      return value;
    } catch (const Misfit& misfit) {
      throw Error(name + " is damaged: results" + misfit.where + " " + misfit.fault);
    } catch (const Error& error) {
      throw Error(name + " is damaged: " + error.what());
    }
  }

 private:
  // Whether T is stored as a single JSON value, as opposed to an object or an array.
  template <class T>
  static constexpr bool kIsPrimitive = std::is_scalar_v<T> || std::is_same_v<T, std::string>;

  template <class T>
  static Json Encode(const T& value) {
    if constexpr (std::is_aggregate_v<T>) {
      Json object = Json::object();
      const auto put = [&](const char* key, const auto& field) { object[key] = Encode(field); };
      Schema::Fields(value, put, [&](const char* key, const auto& field) {
        if (Encode(field) != Encode(std::remove_cvref_t<decltype(field)>{})) put(key, field);
      });
      return object;
    } else if constexpr (kIsPrimitive<T>) {
      return value;
    } else if constexpr (requires { value.has_value(); }) {
      return value ? Encode(*value) : Json();
    } else {
      Json array = Json::array();
      for (const auto& element : value) array.push_back(Encode(element));
      return array;
    }
  }

  // Thrown for a value that does not match the schema. The path in `where` is built only while the
  // exception unwinds, since a file may hold millions of values.
  struct Misfit {
    const char* fault;
    std::string where{};
  };

  static void Expect(bool condition, const char* fault) {
    if (!condition) throw Misfit{fault};
  }

  template <class T>
  static void Decode(const nlohmann::json& json, T& value) {
    if constexpr (std::is_aggregate_v<T>) {
      Expect(json.is_object(), "is not an object");
      const auto take = [&](bool required, const char* key, auto& field) {
        try {
          const auto found = json.find(std::string_view(key));
          found == json.end() ? Expect(!required, "is missing") : Decode(*found, field);
        } catch (Misfit& misfit) {
          misfit.where.insert(0, std::string(".") + key);
          throw;
        }
      };
      Schema::Fields(value, std::bind_front(take, true), std::bind_front(take, false));
    } else if constexpr (std::is_same_v<T, double>) {
      constexpr double kUpperBound = 1e18;
      // JSON stores infinity as null, which is accepted for a field whose default is infinite.
      if (json.is_null() && std::isinf(value)) return;
      Expect(json.is_number() && json.get_to(value) >= 0 && value < kUpperBound, kMisfit);
    } else if constexpr (kIsPrimitive<T>) {
      // Converting the value back shows whether it fitted in T.
      Expect(
          json.type() == nlohmann::json(T{}).type() && nlohmann::json(json.get_to(value)) == json,
          kMisfit);
    } else if constexpr (requires { value.has_value(); }) {
      if (!json.is_null()) Decode(json, value.emplace());
    } else {
      Expect(json.is_array(), "is not a list");
      try {
        value.reserve(json.size());
        for (const nlohmann::json& element : json) Decode(element, value.emplace_back());
      } catch (Misfit& misfit) {
        misfit.where.insert(0, absl::StrFormat("[%d]", value.size() - 1));
        throw;
      }
    }
  }

  static constexpr const char* kMisfit = "has the wrong type or is out of range";
};

}  // namespace algorace
