// Reads an answer whose work is done only when it is read, such as a transform_view, so that the
// clock sees that work. Part of race.h, and not stable by itself.
#pragma once

#include <memory>
#include <ranges>
#include <type_traits>

#include "algorace/detail/values.h"

namespace algorace::detail {

inline void Use(const auto& value) { asm volatile("" : : "r"(std::addressof(value)) : "memory"); }

// A span only points at what is there, and a vector<bool> has its elements already.
template <class T>
concept LazyRange =
    std::ranges::input_range<T> && !std::ranges::contiguous_range<T> &&
    (std::ranges::view<T> || (!std::is_reference_v<std::ranges::range_reference_t<T>> &&
                              !requires { typename T::allocator_type; }));

template <class T, int kDepth>
consteval bool HoldsLazy();

template <int kDepth>
struct AnyLazy {
  template <class... Fields>
  std::bool_constant<(HoldsLazy<Fields, kDepth>() || ...)> operator()(const Fields&...) const {
    return {};
  }
};

// A type may hold itself, so this looks only so deep.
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

template <int kDepth = 3, class T>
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
