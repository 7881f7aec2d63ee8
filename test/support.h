#pragma once

#include <string>

#include "algorace/judge/catalog.h"
#include "algorace/judge/judge.h"
#include "algorace/measure/rounds.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace algorace {

// A subject that takes every kind of round with this function.
inline SharedSubject SubjectFrom(std::function<Samples(const Round&)> take) {
  struct Scripted : Subject {
    Samples Take(const Round& round) override { return function(round); }
    bool Supports(Stage /*stage*/) const override { return true; }

    std::function<Samples(const Round&)> function;
  };
  const auto subject = std::make_shared<Scripted>();
  subject->function = std::move(take);
  return subject;
}

// Layouts that never run out, and change nothing.
struct CountedLayouts : Layouts {
  bool Next() override { return ++current > 0; }
  bool varied() const override { return current > 0; }

  size_t current = 0;
};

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

inline std::vector<const Problem*> ContestProblems() {
  std::vector<const Problem*> problems = CatalogAccess::Select(BuiltIn());
  std::erase_if(problems, [](const Problem* problem) { return !problem->judge; });
  return problems;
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
