// Gives the library access to the problems in a Catalog, which the public interface hides.
//
//   const Catalog catalog = BuiltInCatalog();
//   const Problem& painting = CatalogAccess::Find(catalog, "painting");
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "algorace/check/problem.h"

namespace algorace {

struct CatalogAccess {
  static void Add(Catalog& catalog, Problem problem);

  // Both throw Error for an unknown name, and list the valid ones. An empty `names` selects all
  // problems.
  static std::vector<const Problem*> Select(const Catalog& catalog,
                                            const std::vector<std::string>& names = {});
  static const Problem& Find(const Catalog& catalog, std::string_view name);
};

}  // namespace algorace
