#include <algorithm>
#include <utility>

#include "algorace/algorace.h"
#include "algorace/base/names.h"
#include "algorace/core/problem.h"

namespace algorace {

void CatalogAccess::Add(Catalog& catalog, std::shared_ptr<const Problem> problem) {
  catalog.problems_.push_back(std::move(problem));
}

std::vector<const Problem*> CatalogAccess::Select(const Catalog& catalog,
                                                  const std::vector<std::string>& names) {
  std::vector<std::string> all;
  for (const auto& problem : catalog.problems_) all.push_back(problem->info().name);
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

void Catalog::AddErased(std::string_view problem, const std::any& variant) {
  const Problem* old = &CatalogAccess::Find(*this, problem);
  *std::ranges::find(problems_, old, [](const auto& each) { return each.get(); }) =
      old->With(variant);
}

std::string Catalog::Solve(std::string_view problem, std::string_view text) const {
  const Problem& found = CatalogAccess::Find(*this, problem);
  std::string answers;
  found.Solve(found.fastest(), FromString(text), "<text>", ToString(answers));
  return answers;
}

}  // namespace algorace
