// Forces the evaluation of a lazy answer, such as a transform_view, so that its work is timed. It
// is part of race.h, and not stable by itself.
//
//   ReadThrough(numbers | std::views::transform(Square));  // Calls Square on every element.
#pragma once

#include <memory>
#include <ranges>
#include <type_traits>

#include "algorace/detail/values.h"

namespace algorace::detail {

// An optimisation barrier: the compiler has to assume that the value is read, and so compute it.
inline void Use(const auto& value) { asm volatile("" : : "r"(std::addressof(value)) : "memory"); }

// Whether a range may compute its elements as they are read. A span does not, since it points at
// stored elements. Nor does a vector<bool>, although it returns its elements by value.
template <class T>
concept LazyRange =
    std::ranges::input_range<T> && !std::ranges::contiguous_range<T> &&
    (std::ranges::view<T> || (!std::is_reference_v<std::ranges::range_reference_t<T>> &&
                              !requires { typename T::allocator_type; }));

template <class T, int kDepth>
consteval bool HoldsLazy();

// A visitor for WithFields, whose return type says whether any field holds a lazy range.
template <int kDepth>
struct AnyLazy {
  template <class... Fields>
  std::bool_constant<(HoldsLazy<Fields, kDepth>() || ...)> operator()(const Fields&...) const {
    return {};
  }
};

// Whether T is a lazy range or holds one within `kDepth` levels. The depth is limited because a
// type may be recursive.
template <class T, int kDepth>
consteval bool HoldsLazy() {
  if constexpr (LazyRange<T>) {
    return true;
  } else if constexpr (kDepth > 0 && List<T>) {
    return HoldsLazy<std::ranges::range_value_t<const T>, kDepth - 1>();
  } else if constexpr (kDepth > 0 && Optional<T>) {
    return HoldsLazy<typename T::value_type, kDepth - 1>();
  } else if constexpr (kDepth > 0 && Record<T>) {
    return decltype(WithFields(std::declval<const T&>(), AnyLazy<kDepth - 1>()))::value;
  } else {
    return false;
  }
}

inline constexpr int kLazySearchDepth = 3;

// Reads every element of the lazy ranges in `value`, and keeps the compiler from discarding it.
template <int kDepth = kLazySearchDepth, class T>
void ReadThrough(T&& value) {
  using Plain = std::remove_cvref_t<T>;
  if constexpr (kDepth < 0 || !HoldsLazy<Plain, kDepth>()) {
    Use(value);
  } else if constexpr (std::ranges::input_range<T&>) {
    for (auto&& element : value) ReadThrough<kDepth - 1>(element);
  } else if constexpr (Optional<Plain>) {
    if (value) ReadThrough<kDepth - 1>(*value);
  } else if constexpr (Record<Plain>) {
    WithFields(value, [](const auto&... fields) { (ReadThrough<kDepth - 1>(fields), ...); });
  } else if constexpr (std::copy_constructible<Plain>) {
    ReadThrough<kDepth>(Plain(value));  // Some views cannot be read while they are const.
  }
}

}  // namespace algorace::detail
