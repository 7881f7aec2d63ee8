#include "algorace/judge/catalog.h"

#include <algorithm>
#include <utility>

#include "algorace/base/names.h"
#include "algorace/base/quote.h"
#include "algorace/judge/judge.h"
#include "algorace/subjects/function/suites.h"

namespace algorace {

void CatalogAccess::Add(Catalog& catalog, Problem problem) {
  catalog.problems_.push_back(std::make_shared<Problem>(std::move(problem)));
}

std::vector<const Problem*> CatalogAccess::Select(const Catalog& catalog,
                                                  const std::vector<std::string>& names) {
  std::vector<std::string> all;
  for (const auto& problem : catalog.problems_) all.push_back(problem->name);
  std::vector<const Problem*> problems;
  for (const std::string& name : names.empty() ? all : names) {
    const Problem* problem = catalog.problems_[IndexOf(all, name, "problem")].get();
    if (std::ranges::count(problems, problem) == 0) problems.push_back(problem);
  }
  return problems;
}

const Problem& CatalogAccess::Find(const Catalog& catalog, std::string_view name) {
  return *Select(catalog, {std::string(name)}).front();
}

void Catalog::AddErased(std::string_view problem, const std::any& variant,
                        detail::Toolchain toolchain) try {
  const Problem* old = &CatalogAccess::Find(*this, problem);
  const auto copy = std::make_shared<Problem>(*old);
  copy->variants.push_back(JudgeOf(*old).adopt(variant));
  copy->variants.back().toolchain = std::move(toolchain);
  const std::string& name = copy->variants.back().name;
  if (name.find_first_of(" /") != std::string::npos) {
    throw Error(Quote(name) + " is not printable text without blanks or slashes");
  }
  if (name.starts_with("solve-") || name == kEmptyLoop) {
    throw Error("the name " + Quote(name) + " is taken by the suites");
  }
  Validate(*copy);
  *std::ranges::find(problems_, old, [](const auto& each) { return each.get(); }) = copy;
} catch (const Error& error) {
  throw Error("cannot add the variant to " + Printable(problem) + ": " + error.what());
}

std::string Catalog::Solve(std::string_view problem, std::string_view text) const {
  const Problem& found = CatalogAccess::Find(*this, problem);
  std::string answers;
  algorace::Solve(found, Fastest(found), FromString(text), "<text>", ToString(answers));
  return answers;
}

}  // namespace algorace
