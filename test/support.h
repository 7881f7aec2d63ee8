#pragma once

#include <string>

#include "algorace/core/problem.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace algorace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

inline const Catalog& BuiltIn() {
  static const Catalog kCatalog = BuiltInCatalog();
  return kCatalog;
}

inline const Problem& BuiltIn(std::string_view name) {
  return CatalogAccess::Find(BuiltIn(), name);
}

// The message of the Error that `action` throws.
std::string ErrorOf(const auto& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "(no error)";
}

}  // namespace algorace
