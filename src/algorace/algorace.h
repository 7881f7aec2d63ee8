// algorace races competing implementations ("variants") of one problem.
//
// To race functions for a problem of your own, see algorace/race.h. To add a variant to a built-in
// problem, add it to the catalog and hand that to an entry point:
//
//   algorace::Catalog catalog = algorace::BuiltInCatalog();
//   catalog.AddVariant("digits", algorace::digits::Variant{"mine", ...});
//   return algorace::RunCommandLine(catalog, argc, argv);  // Or RunBenchmarks.
//
// To call a solver directly, include its problem's header, such as
// algorace/problems/digits/digits.h.
#pragma once

#include <any>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace algorace {

// A job that cannot be done, such as reading bad input. what() names the cause in one line.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// One way to solve a problem.
template <class Input, class Answer>
struct Variant {
  std::string name;     // Unique in its problem; no blank or slash.
  std::string summary;  // The idea, in one line.
  std::string time;     // Complexity in words, such as "O(n)".
  std::string space;
  // Does no I/O and keeps no mutable global state. Every input is within the problem's limits.
  Answer (*solve)(const Input&) = nullptr;
  // Estimates the work, in steps of a nanosecond or two. Cases that would take about ten seconds
  // are refused, and `verify --growth` fails if the real work grows faster than this.
  double (*steps)(const Input&) = nullptr;
};

namespace detail {

struct Problem;

// What built a variant.
struct Toolchain {
  std::string compiler;
  std::string flags;  // Empty if only the executable's record has them.
  bool optimised = false;
  bool sanitized = false;
};

// Static, so that each source file gets its own answer.
[[maybe_unused, gnu::cold]] static Toolchain ThisToolchain() {
  Toolchain toolchain;
#ifdef __clang__
  toolchain.compiler = "Clang " + std::to_string(__clang_major__) + "." +
                       std::to_string(__clang_minor__) + "." + std::to_string(__clang_patchlevel__);
#if __has_feature(address_sanitizer) || __has_feature(undefined_behavior_sanitizer)
  toolchain.sanitized = true;
#endif
#else
  toolchain.compiler = std::string("GNU ").append(__VERSION__);
#endif
#ifdef __SANITIZE_ADDRESS__
  toolchain.sanitized = true;
#endif
#ifdef __OPTIMIZE__
  toolchain.optimised = true;
#endif
  return toolchain;
}

}  // namespace detail

// The problems that the commands and the suites know, each with its variants.
class Catalog {
 public:
  // Throws Error if the problem is unknown or has other types, or if the name is unfit or taken.
  template <class Input, class Answer>
  void AddVariant(std::string_view problem, Variant<Input, Answer> variant) {
    AddErased(problem, std::move(variant), detail::ThisToolchain());
  }

  // Answers every case in `text`, as `algorace solve` does. Throws Error on bad input.
  std::string Solve(std::string_view problem, std::string_view text) const;

 private:
  friend struct CatalogAccess;

  void AddErased(std::string_view problem, const std::any& variant, detail::Toolchain toolchain);

  std::vector<std::shared_ptr<const detail::Problem>> problems_;
};

// "painting", "prizes" and "digits".
Catalog BuiltInCatalog();

// The `main` of `algorace`. Returns the exit status. `verify` and `compare` run the variants in
// workers: this executable started again, with the same arguments, until it reaches this call.
int RunCommandLine(const Catalog& catalog, int argc, char** argv);

// The `main` of `algorace-bench`. Returns the exit status.
int RunBenchmarks(const Catalog& catalog, int argc, char** argv);

}  // namespace algorace
