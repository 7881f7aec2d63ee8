#include "algorace/base/json.h"
#include "algorace/cli/commands.h"
#include "algorace/core/problem.h"
#include "algorace/os/terminal.h"
#include "algorace/report/document.h"

namespace algorace::cli {
namespace {

Json Describe(const Problem& problem) {
  const ProblemInfo& info = problem.info();
  Json json = {{"name", info.name},         {"summary", info.summary},
               {"item", info.item},         {"reference", problem.variants()[kReference].name},
               {"baseline", info.baseline}, {"default", info.fastest},
               {"sizes", info.all_sizes}};
  for (const VariantInfo& variant : problem.variants()) {
    json["variants"].push_back({{"name", variant.name},
                                {"summary", variant.summary},
                                {"time", variant.time},
                                {"space", variant.space}});
  }
  for (const WorkloadInfo& workload : problem.workloads()) {
    json["workloads"].push_back({{"name", workload.name}, {"summary", workload.summary}});
  }
  return json;
}

void Describe(const Problem& problem, Document& document) {
  Table variants{{{"Variant"}, {"Time"}, {"Space"}, {"Idea"}}};
  for (size_t i = 0; i < problem.variants().size(); ++i) {
    const VariantInfo& variant = problem.variants()[i];
    variants.rows.push_back({variant.name, variant.time, variant.space,
                             variant.summary + (i == kReference ? " (reference)" : "") +
                                 (i == problem.baseline() ? " (baseline)" : "") +
                                 (i == problem.fastest() ? " (default)" : "")});
  }
  Table workloads{{{"Workload"}, {"Input"}}};
  for (const WorkloadInfo& workload : problem.workloads()) {
    workloads.rows.push_back({workload.name, workload.summary});
  }
  document.insert(document.end(), {Heading{problem.info().name + ": " + problem.info().summary},
                                   variants, Paragraph{}, workloads});
}

}  // namespace

int List(const Catalog& catalog, const ListOptions& options) {
  Json json;
  Document document;
  for (const Problem* problem : CatalogAccess::Select(catalog, options.problems)) {
    json["problems"].push_back(Describe(*problem));
    Describe(*problem, document);
  }
  Print(options.format == "json" ? FormatJson(json) : ToText(document, WantsColour()));
  return 0;
}

}  // namespace algorace::cli
