// How a measurement went.
#pragma once

#include <string>
#include <utility>

namespace algorace {

struct Status {
  enum Kind { kOk, kFailed, kHung, kSkipped, kAbsent };

  bool ok() const { return kind == kOk; }

  bool operator==(const Status&) const = default;

  Kind kind = kOk;
  std::string message{};
};

// A measurement, or why there is none.
template <class T>
struct Measured {
  Measured(T measured) : value(std::move(measured)) {}      // NOLINT(google-explicit-constructor)
  Measured(Status failure) : status(std::move(failure)) {}  // NOLINT(google-explicit-constructor)

  bool ok() const { return status.ok(); }
  const T& operator*() const { return value; }
  const T* operator->() const { return &value; }

  T value{};
  Status status{};
};

}  // namespace algorace
