// Makes subjects of the benchmarks and the commands of two builds.
#include <map>

#include <unistd.h>
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "algorace/base/json.h"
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

void WarnOfLooseCode(const Suite& base, const Suite& head, GateResult& result) {
  if (!IsLoose(base) && !IsLoose(head)) return;
  result.warnings.push_back(absl::StrFormat(
      "The functions of %s are not aligned, so unchanged code can gain or lose 10%% by landing "
      "at another address. Build both sides with -falign-functions=64.",
      !IsLoose(head)   ? "BASE"
      : !IsLoose(base) ? "HEAD"
                       : "both sides"));
}

// Only a program that the command starts with can be held to its own libraries.
Sampler SamplerOf(const std::string& command, const Build& base, const Build& head,
                  const GateRules& rules) {
  std::vector<CommandSide> sides = {{command, base.place}, {command, head.place}};
  const std::string word = command.substr(0, command.find(' '));
  if (!absl::StrContains(word, '/')) {
    const std::filesystem::path own = head.place.folder / word;
    if (!is_regular_file(own) || access(own.c_str(), X_OK) != 0)
      return CommandSampler(sides, rules.of_commands);
    throw Error(
        absl::StrFormat("--command %1$s would look for %2$s on PATH, and run one program for both "
                        "sides. Write ./%2$s, or a full path if you mean that",
                        Quote(command, 100), Printable(word)));
  }
  std::vector<Suite> programs;
  programs.reserve(sides.size());
  for (const CommandSide& side : sides)
    programs.push_back(
        {.path = side.place.folder / word, .built_libraries = side.place.library_path});
  for (const size_t side : {kBase, kHead}) {
    UseOwnLibraries(programs[side], programs[1 - side], side == kBase ? "BASE" : "HEAD");
    sides[side].place.library_path = programs[side].library_path;
  }
  return CommandSampler(sides, rules.of_commands);
}

}  // namespace

GateResult GateBuilds(Build base, Build head, const GateRules& rules,
                      const GateListener& listener) {
  const auto wanted = [&](const std::string& name) {
    return rules.only.empty() || rules.only.contains(name);
  };
  std::map<std::string, Benchmark> benchmarks;
  size_t listed = 0;
  const auto list = [&](Build& build, const Build& other, const char* side) {
    std::set<std::string> names;
    if (!build.suite) return names;
    UseOwnLibraries(*build.suite, *other.suite, side);
    const std::vector<Benchmark> all = build.suite->List(rules.filter);
    build.suite->Inspect();
    listed = std::max(listed, all.size());
    for (const Benchmark& benchmark : all) {
      if (wanted(benchmark.UniqueName()))
        benchmarks[*names.insert(benchmark.UniqueName()).first] = benchmark;
    }
    return names;
  };
  std::set<std::string> in_base = list(base, head, "BASE");
  std::set<std::string> in_head = list(head, base, "HEAD");

  std::map<std::string, std::string> commands;
  std::vector<std::string> warnings;
  for (const std::string& command : rules.commands) {
    const std::string name = AsParsed(command);
    if (benchmarks.contains(name) || commands.contains(name))
      throw Error("--command " + Quote(command, 100) + " has the name of another benchmark");
    if (!Filter(rules.filter).Selects(name)) {
      warnings.push_back("--filter leaves out the command " + Quote(command, 100) + ".");
    } else if (wanted(name)) {
      commands[*in_base.insert(*in_head.insert(name).first).first] = command;
    }
  }
  const std::vector<std::string> names = SelectShard(in_base, in_head, rules);
  const bool identical = commands.empty() && AreIdentical(*base.suite, *head.suite);
  if (identical && rules.skip_identical && in_base == in_head) return Unseen(names, rules);

  Suite* const before = base.suite ? &*base.suite : nullptr;
  Suite* const after = head.suite ? &*head.suite : nullptr;
  Company company({before, after}, rules.filter, listed);
  std::vector<Subject> subjects;
  for (const std::string& name : names) {
    if (commands.contains(name)) {
      subjects.push_back({name, SamplerOf(commands[name], base, head, rules)});
      continue;
    }
    const Benchmark& benchmark = benchmarks[name];
    const Sampler alone = SuiteSampler({{in_base.contains(name) ? before : nullptr, benchmark},
                                        {in_head.contains(name) ? after : nullptr, benchmark}});
    // A message can repeat a name, which then seems to be listed twice.
    subjects.push_back({name, company.Join(alone, name), benchmark.occurrence > 1});
  }
  GateResult result = GateSubjects(subjects, benchmarks.size() + commands.size(), rules, listener);
  result.identical = identical;
  std::ranges::copy(warnings, std::back_inserter(result.warnings));
  if (listed > 1 && !company.excuse().empty()) {
    result.warnings.push_back(
        "The benchmarks were not compared in one process, as a run by hand has them, since " +
        company.excuse() + ".");
  }
  if (benchmarks.empty()) return result;
  if (!before->context.empty() && !after->context.empty())
    CompareLibraries(before->context, after->context, result);
  if (rules.metrics.time) WarnOfLooseCode(*before, *after, result);
  return result;
}

}  // namespace algorace
