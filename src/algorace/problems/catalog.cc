#include "algorace/judge/catalog.h"

#include "algorace/base/build.h"
#include "algorace/problems/digits/definition.h"
#include "algorace/problems/painting/definition.h"
#include "algorace/problems/prizes/definition.h"

namespace algorace {

Catalog BuiltInCatalog() {
  Catalog catalog;
  for (Problem (*define)() : {painting::Define, prizes::Define, digits::Define}) {
    Problem problem = define();
    for (Problem::Variant& variant : problem.variants) variant.toolchain = LibraryToolchain();
    CatalogAccess::Add(catalog, std::move(problem));
  }
  return catalog;
}

}  // namespace algorace
