#include "algorace/base/json.h"
#include "algorace/cli/commands.h"
#include "algorace/judge/catalog.h"
#include "algorace/judge/judge.h"
#include "algorace/os/terminal.h"
#include "algorace/report/document.h"

namespace algorace::cli {
namespace {

Json Describe(const Problem& problem) {
  Json json = {{"name", problem.name},
               {"summary", problem.summary},
               {"item", problem.item},
               {"reference", problem.variants[kReference].name},
               {"baseline", problem.baseline}};
  if (problem.judge) json["default"] = problem.judge->fastest;
  json["sizes"] = problem.sizes;
  for (const Problem::Variant& variant : problem.variants) {
    json["variants"].push_back({{"name", variant.name},
                                {"summary", variant.summary},
                                {"time", variant.time},
                                {"space", variant.space}});
  }
  for (const Problem::Workload& workload : problem.workloads) {
    json["workloads"].push_back({{"name", workload.name}, {"summary", workload.summary}});
  }
  return json;
}

void Describe(const Problem& problem, Document& document) {
  Table variants("Variant|Time|Space|Idea");
  for (size_t i = 0; i < problem.variants.size(); ++i) {
    const Problem::Variant& variant = problem.variants[i];
    variants.rows.push_back({variant.name, variant.time, variant.space,
                             variant.summary + (i == kReference ? " (reference)" : "") +
                                 (variant.name == problem.baseline ? " (baseline)" : "") +
                                 (problem.judge && i == Fastest(problem) ? " (default)" : "")});
  }
  Table workloads("Workload|Input");
  for (const Problem::Workload& workload : problem.workloads) {
    workloads.rows.push_back({workload.name, workload.summary});
  }
  document.insert(document.end(),
                  {Heading{problem.name + (problem.summary.empty() ? "" : ": " + problem.summary)},
                   variants, Paragraph{}, workloads});
}

}  // namespace

int List(const Catalog& catalog, Arguments& arguments) {
  Names problems;
  std::string format = "text";
  arguments.Add("PROBLEM", "", problems, "Show only this problem");
  arguments.Format(format, {"text", "json"});
  arguments.Parse();

  Json json;
  Document document;
  for (const Problem* problem : CatalogAccess::Select(catalog, problems)) {
    json["problems"].push_back(Describe(*problem));
    Describe(*problem, document);
  }
  Print(format == "json" ? FormatJson(json) : ToText(document, WantsColour()));
  return 0;
}

}  // namespace algorace::cli
