// Makes subjects of the benchmarks of two executables.
#include <map>

#include "absl/strings/str_format.h"
#include "algorace/gate/gate.h"
#include "algorace/os/elf.h"
#include "algorace/suite/sampler.h"

namespace algorace {
namespace {

// A section is aligned as strictly as anything in it.
bool IsLoose(const Suite& suite) {
  const std::optional<Section> code = ReadSection(suite.path, ".text");
  return code && code->alignment < 64;
}

}  // namespace

GateResult GateSuites(Suite base, Suite head, const GateRules& rules,
                      const GateListener& listener) {
  std::map<std::string, Benchmark> benchmarks;
  const auto list = [&](const Suite& suite) {
    std::set<std::string> names;
    for (const Benchmark& benchmark : suite.List(rules.filter)) {
      if (!rules.only.empty() && !rules.only.contains(benchmark.UniqueName())) continue;
      benchmarks[*names.insert(benchmark.UniqueName()).first] = benchmark;
    }
    return names;
  };
  const std::set<std::string> in_base = list(base);
  const std::set<std::string> in_head = list(head);
  std::vector<Subject> subjects;
  for (const std::string& name : SelectShard(in_base, in_head, rules)) {
    const Benchmark& benchmark = benchmarks[name];
    // A message can repeat a name, which then seems to be listed twice.
    subjects.push_back({name,
                        SuiteSampler({{in_base.contains(name) ? &base : nullptr, benchmark},
                                      {in_head.contains(name) ? &head : nullptr, benchmark}}),
                        benchmark.occurrence > 1});
  }
  GateResult result = GateSubjects(subjects, benchmarks.size(), rules, listener);
  if (ComparedAnything(result)) CompareLibraries(base.context, head.context, result);
  if (rules.metrics.time && (IsLoose(base) || IsLoose(head))) {
    result.warnings.push_back(absl::StrFormat(
        "The functions of %s are not aligned, so unchanged code can gain or lose 10%% by landing "
        "at another address. Build both sides with -falign-functions=64.",
        !IsLoose(head)   ? "BASE"
        : !IsLoose(base) ? "HEAD"
                         : "both sides"));
  }
  return result;
}

}  // namespace algorace
