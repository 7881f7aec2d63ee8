#include "algorace/cli/selection.h"

#include <algorithm>

#include "algorace/base/names.h"
#include "algorace/cli/sizes.h"
#include "algorace/judge/catalog.h"

namespace algorace::cli {
namespace {

Names Among(Names names, const Names& wanted) {
  std::erase_if(names, [&](const std::string& name) {
    return !wanted.empty() && std::ranges::count(wanted, name) == 0;
  });
  return names;
}

}  // namespace

void Selection::Declare(Arguments& arguments, const char* variant_help, const char* workload_help) {
  arguments.Add("--variant", "NAME", variants, variant_help);
  arguments.Add("--workload", "NAME", workloads, workload_help);
  arguments.Add("--size", "N", sizes,
                "Use this size, such as 1000, 10^12, 1e6 or 64K, or a range: 16..1M");
  arguments.Target(target);
  arguments.Seed(seed);
  arguments.Timeout(timeout);
  arguments.MemoryLimit(most_bytes);
}

void Selection::SetUp(Worker& worker) const {
  worker.timeout = timeout;
  worker.most_bytes = most_bytes;
  worker.target = target.value_or("");
}

bool HasJudge(const Catalog& catalog) {
  return std::ranges::any_of(CatalogAccess::Select(catalog),
                             [](const Problem* problem) { return problem->judge != nullptr; });
}

void CheckKnown(const std::vector<const Problem*>& problems,
                const std::function<Names(const Problem&)>& names_of, const std::string& wanted,
                const char* kind) {
  Names known;
  for (const Problem* problem : problems) {
    for (const std::string& name : names_of(*problem)) {
      if (std::ranges::count(known, name) == 0) known.push_back(name);
    }
  }
  IndexOf(known, wanted, kind);
}

void CheckNames(const std::vector<const Problem*>& problems, const Selection& selection) {
  for (const std::string& name : selection.variants)
    CheckKnown(
        problems, [](const Problem& one) { return NamesOf(one.variants); }, name, "variant");
  for (const std::string& name : selection.workloads) {
    CheckKnown(
        problems, [&](const Problem& one) { return WorkloadsLike(one, name); }, name, "workload");
  }
}

std::optional<RaceRules> Narrow(const Problem& problem, const Selection& selection, bool full) {
  RaceRules rules = {.variants = selection.variants,
                     .workloads = selection.workloads.empty()
                                      ? NamesOf(problem.workloads)
                                      : Among(WorkloadNames(problem), selection.workloads),
                     .sizes = selection.sizes.empty() ? problem.sizes : ParseSizes(selection.sizes),
                     .seed = selection.seed};
  if (rules.workloads.empty() || Among(NamesOf(problem.variants), rules.variants).empty()) {
    return std::nullopt;
  }
  if (selection.workloads.empty() && !full) rules.workloads.resize(1);
  if (selection.sizes.empty() && !full && problem.judge_size > 1) std::erase(rules.sizes, 1);
  for (const uint64_t size : rules.sizes) CheckSize(problem, size);
  return rules;
}

void RequireOneProblem(const Names& names) {
  if (names.size() == 1) return;
  throw Error("--program needs exactly one PROBLEM, as in: PROBLEM --program ./solution");
}

Worker WorkerFor(const Problem& problem, const Selection& selection) {
  Worker worker = OwnWorker(problem);
  selection.SetUp(worker);
  worker.invocation = selection.invocation.With({{"PROBLEM", problem.name}});
  return worker;
}

}  // namespace algorace::cli
