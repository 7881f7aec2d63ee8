#include "algorace/check/problem.h"

#include <set>

#include "absl/strings/str_format.h"
#include "algorace/base/names.h"
#include "algorace/base/quote.h"
#include "algorace/check/patterns.h"
#include "algorace/os/pattern.h"

namespace algorace {
namespace {

void CheckNames(const std::vector<std::string>& names, const char* kind) {
  std::set<std::string> seen;
  for (const std::string& name : names) {
    if (name.empty() || Printable(name) != name) {
      throw Error(absl::StrFormat("the %s %s needs a name of printable text", kind, Quote(name)));
    }
    if (!seen.insert(name).second) {
      throw Error(absl::StrFormat("the name %s is taken by another %s", Quote(name), kind));
    }
  }
}

std::string KindOfAnswer(const std::type_info& type) {
  if (type == typeid(detail::Integer)) return "an integer";
  return type == typeid(long double) ? "a floating-point number" : detail::TypeName(type);
}

}  // namespace

detail::Draft::Draft(std::string name) : problem{.name = std::move(name)} {}
detail::Draft::Draft(const Draft& other) = default;
detail::Draft& detail::Draft::operator=(const Draft& other) = default;
detail::Draft::~Draft() = default;

Problem::Variant& detail::Draft::AddVariant(const std::string& name, Solver* owned,
                                            const Toolchain& toolchain) {
  const std::shared_ptr<Solver> solver(owned);
  if (problem.baseline.empty()) problem.baseline = name;
  return problem.variants.emplace_back(Problem::Variant{
      .name = name,
      .toolchain = toolchain,
      .answer = [solver](const Case& input) { return solver->Solve(input); },
      .loop = [solver](std::span<const Case> cases) { return solver->LoopOver(cases); }});
}

Problem::Variant& detail::Draft::LastVariant() {
  if (!problem.variants.empty()) return problem.variants.back();
  problem.misuse = "Idea, Complexity and Steps describe the last variant, so call Add first";
  return problem.variants.emplace_back();
}

Problem::Workload& detail::Draft::AddWorkload(const std::string& name, const std::string& summary) {
  return problem.workloads.emplace_back(Problem::Workload{name, summary});
}

void Validate(const Problem& problem) {
  if (!problem.misuse.empty()) throw Error(problem.misuse);
  if (problem.variants.empty()) throw Error(problem.name + " has no variant; call Add");
  CheckNames({problem.name}, "problem");
  CheckNames(NamesOf(problem.variants), "variant");
  CheckNames(NamesOf(problem.workloads), "workload");
  CheckNames(FormulaNames(problem), "quantity");
  for (const std::string& name : FormulaNames(problem)) {
    if (!Pattern("^[A-Za-z_]+$").FoundIn(name))
      throw Error("the name of the quantity " + Quote(name) +
                  " may have only letters and underscores");
  }
  FindVariant(problem, problem.baseline);
  for (const std::string& name : problem.skipped_patterns)
    IndexOf(SkippableNames(problem), name, "pattern");
  if (problem.sizes.empty()) throw Error(problem.name + " has no size to race at; call Sizes");
  for (const uint64_t size : problem.sizes) CheckSize(problem, size);
  if (!(problem.tolerance.relative >= 0 && problem.tolerance.relative < 1 &&
        problem.tolerance.absolute >= 0)) {
    throw Error("a relative tolerance is from 0 to less than 1, and an absolute one at least 0");
  }
  for (const Problem::Variant& variant : problem.variants) {
    if (variant.yardstick || *variant.answer_type == *problem.answer_type) continue;
    throw Error(absl::StrFormat("the variant %s answers with %s, but answers are compared as %s",
                                Quote(variant.name), KindOfAnswer(*variant.answer_type),
                                KindOfAnswer(*problem.answer_type)));
  }
}

std::vector<std::string> FormulaNames(const Problem& problem) {
  std::vector<std::string> names = NamesOf(problem.quantities);
  names.insert(names.begin(), problem.size_name);
  return names;
}

size_t FindVariant(const Problem& problem, std::string_view name) {
  return IndexOf(NamesOf(problem.variants), name, problem.name + " variant");
}

void CheckSize(const Problem& problem, uint64_t size, std::string_view limits) {
  if (Allows(problem, size)) return;
  throw Error(absl::StrFormat(
      "size %d is outside %s for %s: %d %s", size, limits, problem.name, problem.least_size,
      problem.most_size == UINT64_MAX ? "or more" : absl::StrFormat("to %d", problem.most_size)));
}

double Items(const Problem& problem, std::span<const Case> cases, uint64_t size) {
  double items = 0;
  for (const Case& input : cases) {
    items += std::max(1.0, problem.items ? problem.items(input) : static_cast<double>(size));
  }
  return items;
}

}  // namespace algorace
