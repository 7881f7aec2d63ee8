// Prints and compares values of any type, by looking inside what it can: ranges, tuples, optionals
// and plain structs. It is part of race.h, and not stable by itself.
//
//   Show(std::vector{1, 2, 3}, /*room=*/80);  // "[1, 2, 3]"
//   Mismatch mismatch;
//   Compare(std::vector{1, 2}, std::vector{1, 5}, Tolerance{}, mismatch);  // True, at path "[1]".
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <typeinfo>
#include <utility>
#include <vector>

#include "algorace/algorace.h"
#include "algorace/detail/problem.h"

namespace algorace::detail {

// An integer of any type.
struct Integer {
  bool operator==(const Integer&) const = default;

  template <std::integral T>
  explicit operator T() const {
    return static_cast<T>(value);
  }

  __int128_t value;
};

// So that a race compiles quickly, what needs no template is in the library (base/values.cc), and
// the templates are marked cold. These functions format one value, in about `room` characters where
// they take that. Opaque shows only the type's name, for a value that cannot be printed.
std::string Spelt(Integer number);
std::string Spelt(float number);
std::string Spelt(long double number);
std::string Quoted(std::string_view text, size_t room);
std::string Streamed(const std::function<void(std::ostream&)>& write, size_t room);
std::string TypeName(const std::type_info& type);
std::string Opaque(const std::type_info& type);

inline constexpr size_t kContext = 3;  // Elements that are shown on each side of a difference.

// Builds a comma-separated list in which some elements may be left out.
struct Parts {
  void Skip(size_t count);  // Notes that `count` matching elements are left out here.
  void Add(const std::string& part);
  std::string Within(const char* open, const char* close);  // Finishes the list, in brackets.

  std::string text;
  size_t hidden = 0;  // How many elements are left out at the end.
};

// Whether a difference of `gap` between numbers of magnitude `scale` is within the tolerance.
bool Small(long double gap, long double scale, const Tolerance& tolerance);
// Whether two numbers agree within the tolerance. Two NaNs agree.
bool Near(long double one, long double other, const Tolerance& tolerance);

// These three record a difference in `mismatch`, and return true so that Compare can return their
// result. DifferAt puts an index in front of the path that is already there.
bool Differ(Mismatch& mismatch, const char* path, const std::string& expected,
            const std::string& got);
bool DifferAt(Mismatch& mismatch, size_t index);
bool DifferInText(Mismatch& mismatch, std::string_view expected, std::string_view got);
[[noreturn]] void RefuseToCompare(const std::type_info& type);

template <class T>
concept Text = std::same_as<T, std::string> || std::same_as<T, std::string_view>;

template <class T>
concept Optional = std::same_as<T, std::optional<typename T::value_type>>;

// A smart pointer, which is shown and compared as the value that it points to.
template <class T>
concept Box = requires(const T& box) {
  typename T::element_type;
  *box;
  box.get();
};

template <class T>
concept Complex = requires(const T& number) {
  { number.imag() } -> std::floating_point;
};

// A range that is shown and compared element by element. That excludes a range of its own type,
// such as a path or a JSON value, on which the recursion would not end.
template <class T>
concept List = std::ranges::input_range<const T> && !Text<T> && !Optional<T> &&
               !std::same_as<std::ranges::range_value_t<const T>, T>;

template <class T>
concept Tuple = !List<T> && requires(const T& value) {
  std::tuple_size<T>::value;
  std::get<0>(value);
};

// Converts to any field of the struct T, so that aggregate initialisation can probe T's fields.
// With kOdd, it converts only to a base class or a union. Structured bindings cannot take apart a
// struct that has one of those.
template <class T, bool kOdd>
struct StandIn {
  template <class Field>
  requires(!kOdd || std::is_union_v<Field> ||
           (std::is_base_of_v<Field, T> && !std::same_as<Field, T>))
  operator Field() const;  // NOLINT(google-explicit-constructor)
};

// Whether T can be initialised from this many values, of which the one at kOddPlace is a base class
// or a union. With SIZE_MAX, no place is restricted.
template <class T, size_t kOddPlace, size_t... kFields>
consteval bool TakesFields(std::index_sequence<kFields...> /*count*/) {
  return requires { T{StandIn<T, kFields == kOddPlace>()...}; };
}

// Whether T has exactly this many fields, and none of them is a base class or a union.
template <class T, size_t... kFields>
consteval bool HasJustFields(std::index_sequence<kFields...> fields) {
  return TakesFields<T, SIZE_MAX>(fields) &&
         !TakesFields<T, SIZE_MAX>(std::make_index_sequence<sizeof...(kFields) + 1>()) &&
         !(TakesFields<T, kFields>(fields) || ...);
}

// How many fields a plain struct has, or 0 if that is over six or in doubt.
template <class T>
consteval size_t CountFields() {
  // clang-format off
  constexpr size_t kCount = requires { T{{}, {}, {}, {}, {}, {}}; } ? 6
                            : requires { T{{}, {}, {}, {}, {}}; }   ? 5
                            : requires { T{{}, {}, {}, {}}; }       ? 4
                            : requires { T{{}, {}, {}}; }           ? 3
                            : requires { T{{}, {}}; }               ? 2
                            : requires { T{{}}; }                   ? 1 : 0;
  // clang-format on
  return HasJustFields<T>(std::make_index_sequence<kCount>()) ? kCount : 0;
}

// A tuple or a plain struct, whose fields WithFields can visit.
template <class T>
concept Record = Tuple<T> ||
    (std::is_class_v<T>&& std::is_aggregate_v<T> && !List<T> && CountFields<T>() > 0);

// Calls `visit` with all fields of a tuple or a plain struct.
template <Record T>
auto WithFields(const T& value, const auto& visit) {
  // clang-format off
  if constexpr (Tuple<T>) { return std::apply(visit, value); }
  else if constexpr (CountFields<T>() == 1) { auto& [a] = value; return visit(a); }
  else if constexpr (CountFields<T>() == 2) { auto& [a, b] = value; return visit(a, b); }
  else if constexpr (CountFields<T>() == 3) { auto& [a, b, c] = value; return visit(a, b, c); }
  else if constexpr (CountFields<T>() == 4) { auto& [a, b, c, d] = value; return visit(a, b, c, d); }
  else if constexpr (CountFields<T>() == 5) { auto& [a, b, c, d, e] = value; return visit(a, b, c, d, e); }
  else { auto& [a, b, c, d, e, f] = value; return visit(a, b, c, d, e, f); }
  // clang-format on
}

// The type in which answers of type T are compared. So an int can be checked against a long, and a
// view is copied before the next variant writes over what it shows.
template <class T>
consteval auto CommonType() {
  if constexpr (std::floating_point<T>) {
    return std::type_identity<long double>();
  } else if constexpr (std::integral<T> && !std::same_as<T, bool> && !std::same_as<T, char>) {
    return std::type_identity<std::conditional_t<sizeof(T) <= 8, Integer, T>>();
  } else if constexpr (Text<T>) {
    return std::type_identity<std::string>();
  } else if constexpr (std::ranges::view<T>) {
    return std::type_identity<std::vector<std::ranges::range_value_t<T>>>();
  } else {
    return std::type_identity<T>();
  }
}

template <class T>
using Common = typename decltype(CommonType<T>())::type;

// Formats the value in about `room` characters.
template <class T>
[[gnu::cold]] std::string Show(const T& value, size_t room) {
  if constexpr (std::same_as<T, bool>) {
    return value ? "true" : "false";
  } else if constexpr (std::same_as<T, char>) {
    return Quoted({&value, 1}, room);
  } else if constexpr (std::same_as<T, float> || std::same_as<T, Integer>) {
    return Spelt(value);
  } else if constexpr (std::floating_point<T>) {
    return Spelt(static_cast<long double>(value));
  } else if constexpr (std::integral<T> || std::same_as<T, __int128_t> ||
                       std::same_as<T, __uint128_t>) {
    return Spelt(Integer{static_cast<__int128_t>(value)});
  } else if constexpr (Text<T>) {
    return Quoted(value, room);
  } else if constexpr (Optional<T> || Box<T>) {
    return value ? detail::Show(*value, room) : "none";
  } else if constexpr (Complex<T>) {
    return detail::Show(std::pair(value.real(), value.imag()), room);
  } else if constexpr (requires { value.valueless_by_exception(); }) {
    return visit([&](const auto& held) { return detail::Show(held, room); }, value);
  } else if constexpr (std::is_convertible_v<T, const void*> && !std::is_array_v<T>) {
    return Streamed([&](std::ostream& out) { out << static_cast<const void*>(value); }, 99);
  } else if constexpr (!std::is_array_v<T> && requires(std::ostream & out) { out << value; }) {
    return Streamed([&](std::ostream& out) { out << value; }, room);
  } else if constexpr (std::is_enum_v<T>) {
    return detail::Show(+static_cast<std::underlying_type_t<T>>(value), room);
  } else if constexpr (List<T>) {
    Parts parts;
    for (const std::ranges::range_value_t<const T>& element : value) {
      if (parts.text.size() >= room) {
        ++parts.hidden;
      } else {
        parts.Add(detail::Show(element, std::max(room - parts.text.size(), room / 4)));
      }
    }
    return parts.Within("[", "]");
  } else if constexpr (Record<T>) {
    Parts parts;
    WithFields(value, [&](const auto&... fields) {
      (parts.Add(detail::Show(fields, room / sizeof...(fields) + 8)), ...);
    });
    return parts.Within("{", "}");
  } else {
    return Opaque(typeid(T));
  }
}

// Whether == compiles. The standard containers declare it whatever they hold.
template <class T>
consteval bool HasEquality() {
  if constexpr (std::is_array_v<T> || Box<T> || !requires(const T& one, const T& other) {
                  { one == other } -> std::convertible_to<bool>;
                }) {
    return false;
  } else if constexpr (List<T>) {
    return HasEquality<std::ranges::range_value_t<const T>>();
  } else if constexpr (Optional<T>) {
    return HasEquality<typename T::value_type>();
  } else if constexpr (requires(const T& value) { value.valueless_by_exception(); }) {
    return []<template <class...> class Variant, class... Held>(Variant<Held...>*) {
      return (HasEquality<Held>() && ...);
    }(static_cast<T*>(nullptr));
  } else if constexpr (Tuple<T>) {
    return []<size_t... kFields>(std::index_sequence<kFields...>) {
      return (HasEquality<std::remove_cvref_t<std::tuple_element_t<kFields, T>>>() && ...);
    }
    (std::make_index_sequence<std::tuple_size_v<T>>());
  } else {
    return true;
  }
}

// Formats the elements within kContext of `index`, which must be more than kContext.
template <List T>
[[gnu::cold]] std::string Around(const T& list, size_t index) {
  Parts parts;
  parts.Skip(index - kContext);
  size_t at = 0;
  for (const std::ranges::range_value_t<const T>& element : list) {
    if (at > index + kContext) {
      ++parts.hidden;
    } else if (at + kContext >= index) {
      parts.Add(detail::Show(element, 24));
    }
    ++at;
  }
  return parts.Within("[", "]");
}

// Floating-point numbers agree within the tolerance, and all else has to be equal. If the values do
// not agree, this returns true and says where.
template <class T>
[[gnu::cold]] bool Compare(const T& expected, const T& got, const Tolerance& tolerance,
                           Mismatch& mismatch) {
  [[maybe_unused]] const auto differ = [&] {
    return Differ(mismatch, "", detail::Show(expected, 80), detail::Show(got, 80));
  };
  size_t index = 0;
  [[maybe_unused]] const auto next_differs = [&](const auto& left, const auto& right) {
    const size_t at = index++;
    return detail::Compare(left, right, tolerance, mismatch) && DifferAt(mismatch, at);
  };

  if constexpr (HasEquality<T>()) {
    if (expected == got) return false;
  }
  if constexpr (std::floating_point<T>) {
    return !Near(expected, got, tolerance) && differ();
  } else if constexpr (Text<T>) {
    return DifferInText(mismatch, expected, got);
  } else if constexpr (Complex<T>) {
    return !Small(abs(expected - got), std::max(abs(expected), abs(got)), tolerance) && differ();
  } else if constexpr (Optional<T> || Box<T>) {
    if (expected && got) return detail::Compare(*expected, *got, tolerance, mismatch);
    return (expected || got) && differ();
  } else if constexpr (requires {
                         typename T::hasher;
                         got.at(got.begin()->first);
                       }) {
    for (const auto& [key, value] : expected) {
      if (got.count(key) == 0 || detail::Compare(value, got.at(key), tolerance, mismatch))
        return differ();
    }
    return expected.size() != got.size() && differ();
  } else if constexpr (List<T> && !requires { typename T::hasher; }) {
    using Element = std::ranges::range_value_t<const T>;
    const auto show_around = [&](size_t at) {
      if (at <= kContext || !mismatch.around_expected.empty()) return true;
      mismatch.around_expected = detail::Around(expected, at);
      mismatch.around_got = detail::Around(got, at);
      return true;
    };
    bool all_equal = HasEquality<T>();
    auto other = std::ranges::begin(got);
    for (const Element& element : expected) {
      if (other == std::ranges::end(got)) break;
      const Element& counterpart = *other;
      if (next_differs(element, counterpart)) return show_around(index - 1);
      if constexpr (HasEquality<T>()) all_equal = all_equal && element == counterpart;
      ++other;
    }
    const Integer sizes[] = {{std::ranges::distance(expected)}, {std::ranges::distance(got)}};
    if (sizes[0] != sizes[1])
      return Differ(mismatch, ".size()", Spelt(sizes[0]), Spelt(sizes[1])) && show_around(index);
    // If all elements are equal but the lists are not, their == compares more than the elements.
    return all_equal && differ();
  } else if constexpr (Record<T>) {
    bool differs = false;
    WithFields(expected, [&](const auto&... left) {
      WithFields(got, [&](const auto&... right) { differs = (next_differs(left, right) || ...); });
    });
    return differs;
  } else if constexpr (HasEquality<T>()) {
    return differ();
  } else {
    RefuseToCompare(typeid(T));
  }
}

}  // namespace algorace::detail
