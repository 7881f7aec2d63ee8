// algorace races competing implementations ("variants") of one problem.
//
// To race a variant of your own, add it to the catalog and hand that to the two entry points,
// from two executables named NAME and NAME-bench:
//
//   algorace::Catalog catalog = algorace::BuiltInCatalog();
//   catalog.AddVariant("digits", algorace::digits::Variant{"mine", ...});
//   return algorace::RunCommandLine(catalog, argc, argv);  // RunBenchmarks in NAME-bench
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

class Problem;

// The problems that the commands and the suites know, each with its variants.
class Catalog {
 public:
  // Throws Error if the problem is unknown or has other types, or if the name is unfit or taken.
  template <class Input, class Answer>
  void AddVariant(std::string_view problem, Variant<Input, Answer> variant) {
    AddErased(problem, std::move(variant));
  }

  // Answers every case in `text`, as `algorace solve` does. Throws Error on bad input.
  std::string Solve(std::string_view problem, std::string_view text) const;

 private:
  friend struct CatalogAccess;

  void AddErased(std::string_view problem, const std::any& variant);

  std::vector<std::shared_ptr<const Problem>> problems_;
};

// "painting", "prizes" and "digits".
Catalog BuiltInCatalog();

// The `main` of `algorace`. Returns the exit status. `compare` and `verify --growth` run the
// executable whose path is this one's plus "-bench".
int RunCommandLine(const Catalog& catalog, int argc, char** argv);

// The `main` of `algorace-bench`. Returns the exit status.
int RunBenchmarks(const Catalog& catalog, int argc, char** argv);

}  // namespace algorace
