// Makes subjects of the benchmarks of two executables.
#include <map>

#include "absl/strings/str_format.h"
#include "algorace/gate/gate.h"
#include "algorace/os/elf.h"
#include "algorace/suite/company.h"
#include "algorace/suite/libraries.h"
#include "algorace/suite/sampler.h"

namespace algorace {
namespace {

// A section is aligned as strictly as anything in it.
bool IsLoose(const Suite& suite) {
  const std::optional<Section> code = ReadSection(suite.path, ".text");
  return code && code->alignment < 64;
}

GateResult Unseen(const std::vector<std::string>& names, const GateRules& rules) {
  GateResult result = {.identical = true};
  for (const std::string& name : names)
    result.findings.push_back({name, rules.ThresholdOf(name), Verdict::kUnchanged});
  Conclude(rules, result);
  return result;
}

}  // namespace

GateResult GateSuites(Suite base, Suite head, const GateRules& rules,
                      const GateListener& listener) {
  UseOwnLibraries(base, head, "BASE");
  UseOwnLibraries(head, base, "HEAD");
  std::map<std::string, Benchmark> benchmarks;
  size_t listed = 0;
  const auto list = [&](Suite& suite) {
    const std::vector<Benchmark> all = suite.List(rules.filter);
    suite.Inspect();
    listed = std::max(listed, all.size());
    std::set<std::string> names;
    for (const Benchmark& benchmark : all) {
      if (!rules.only.empty() && !rules.only.contains(benchmark.UniqueName())) continue;
      benchmarks[*names.insert(benchmark.UniqueName()).first] = benchmark;
    }
    return names;
  };
  const std::set<std::string> in_base = list(base);
  const std::set<std::string> in_head = list(head);
  const std::vector<std::string> names = SelectShard(in_base, in_head, rules);
  const bool identical = AreIdentical(base, head);
  if (identical && rules.skip_identical && in_base == in_head) return Unseen(names, rules);

  Company company({&base, &head}, rules.filter, listed);
  std::vector<Subject> subjects;
  for (const std::string& name : names) {
    const Benchmark& benchmark = benchmarks[name];
    const Sampler alone = SuiteSampler({{in_base.contains(name) ? &base : nullptr, benchmark},
                                        {in_head.contains(name) ? &head : nullptr, benchmark}});
    // A message can repeat a name, which then seems to be listed twice.
    subjects.push_back({name, company.Join(alone, name), benchmark.occurrence > 1});
  }
  GateResult result = GateSubjects(subjects, benchmarks.size(), rules, listener);
  result.identical = identical;
  if (listed > 1 && !company.excuse().empty()) {
    result.warnings.push_back(
        "The benchmarks were not compared in one process, as a run by hand has "
        "them, since " +
        company.excuse() + ".");
  }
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
