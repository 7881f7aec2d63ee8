// Implements GateBuilds, which turns the benchmarks and commands of two builds into subjects.
#include <array>
#include <map>

#include "absl/strings/str_format.h"
#include "algorace/base/json.h"
#include "algorace/base/names.h"
#include "algorace/base/quote.h"
#include "algorace/gate/gate.h"
#include "algorace/gate/judging.h"
#include "algorace/gate/observer.h"
#include "algorace/gate/placement.h"
#include "algorace/gate/settings.h"
#include "algorace/measure/printed.h"
#include "algorace/os/elf.h"
#include "algorace/subjects/benchmark/libraries.h"
#include "algorace/subjects/benchmark/subject.h"
#include "algorace/subjects/benchmark/whole_suite.h"
#include "algorace/subjects/printed/reader.h"

namespace algorace {
namespace {

// Whether a mangled name is that of a whole function that takes a benchmark::State. Those of the
// library itself do not count, since it was built with other flags.
bool IsBenchmarkFunction(std::string_view name) {
  return name.find("RN9benchmark5StateE") != std::string_view::npos &&
         name.find('.') == std::string_view::npos && !name.starts_with("_ZN9benchmark");
}

// Whether the suite was built without -falign-functions=64. The .text section has the largest
// alignment of anything in it, which even a stripped file shows. But gcc 14 gives some loops that
// alignment by itself, so the addresses of the benchmarks' functions are checked as well.
bool IsUnaligned(const Suite& suite) {
  constexpr size_t kFunctionAlignment = 64;
  const FunctionTable functions(suite.path);
  for (const auto& [start, name] : functions.starts()) {
    if (IsBenchmarkFunction(name) && start % kFunctionAlignment != 0) return true;
  }
  const std::optional<Section> code = ReadSection(suite.path, ".text");
  return code && code->alignment < kFunctionAlignment;
}

void WarnOfUnalignedCode(const Suite& base, const Suite& head, GateResult& result) {
  const bool in_base = IsUnaligned(base);
  const bool in_head = IsUnaligned(head);
  if (!in_base && !in_head) return;
  result.warnings.push_back(absl::StrFormat(
      "The functions of %s are not aligned, so unchanged code can gain or lose 10%% by landing "
      "at another address. Build both sides with -falign-functions=64.",
      !in_head   ? "BASE"
      : !in_base ? "HEAD"
                 : "both sides"));
}

// A command whose BASE could not be built, so that only HEAD runs.
class WithoutBase : public WrappedSubject {
 public:
  using WrappedSubject::WrappedSubject;

  Samples Take(const Round& asked) override {
    Round round = asked;
    round.order = {kHead};
    Samples samples = inner().Take(round);
    samples[kBase].failure = {Failure::kUnstartable};
    return samples;
  }
};

SharedSubject SubjectOfCommand(const std::string& command, const Build& base, const Build& head,
                               const GateRules& rules) {
  const SharedSubject both =
      CommandSubject({{command, base.folder}, {command, head.folder}}, rules.RulesOf(command));
  return base.failed() ? std::make_shared<WithoutBase>(both) : both;
}

// The rows that one run of a side prints. A command that cannot be run has none.
PrintedRows FirstRows(Subject& subject, size_t side) try {
  return subject.Take(TrialRound({side}, Stage::kShort))[side].printed.value_or(PrintedRows());
} catch (const Stopped&) {
  throw;
} catch (const Error&) {
  return {};
}

// Whether the gate has to time a command, either for its own sake or for a row that it prints. Only
// a run can tell the names of its rows.
bool IsCommandWanted(const std::string& command, const Build& base, const Build& head,
                     const GateRules& rules) {
  const std::string name = AsParsed(command);
  if (!rules.only.empty()) {
    return std::ranges::any_of(rules.only, [&](const Identity& one) {
      return one == Identity{name} || one.suite == name;
    });
  }
  if (Filter(rules.filter).Selects(name)) return true;
  if (rules.RulesOf(command).read == kReadNothing) return false;
  if (rules.filter.starts_with('-') && !rules.filter_of_base) return false;
  SampleTable table(2);
  for (const size_t side : {kHead, kBase}) {
    const SharedSubject subject =
        CommandSubject({{command, base.folder}, {command, head.folder}}, rules.RulesOf(command));
    table[side].printed = {FirstRows(*subject, side)};
    for (const PrintedBenchmark& row : ByName(table)) {
      if (IsRowWanted(row.name, name, rules)) return true;
    }
  }
  return false;
}

// One suite on both sides. A side whose build did not make it has none of its benchmarks.
class SuitePair {
 public:
  SuitePair(Suite& base, Suite& head, const GateRules& rules) : suites_{&base, &head} {
    for (const size_t side : {kBase, kHead}) {
      if (!SuiteExists(*suites_[side])) continue;
      if (base.name.empty() && !rules.allow_outside)
        RequireOwnLibraries(*suites_[side], *suites_[1 - side], kSideNames[side]);
      try {
        for (const Benchmark& benchmark : suites_[side]->List(rules.filter))
          listed[side][{benchmark.UniqueName(), base.name}] = benchmark;
        suites_[side]->shortens_min_time = true;
      } catch (const ListingError&) {
        if (side == kBase || !rules.bisecting) throw;
        // In a bisection HEAD may fail to list its benchmarks. It is then run on BASE's.
        listed[kHead] = listed[kBase];
      }
    }
    whole_runs_.emplace(
        std::vector<const Suite*>{&base, &head}, rules.filter,
        SuiteExists(base) && SuiteExists(head) ? NamesOnEitherSide() : std::vector<std::string>());
  }

  NamedSubject SubjectOf(const Identity& identity) {
    const Benchmark& benchmark =
        listed[listed[kHead].contains(identity) ? kHead : kBase].at(identity);
    const auto side = [&](size_t which) {
      return SuiteSide{listed[which].contains(identity) ? suites_[which] : nullptr, benchmark};
    };
    // Something that the suite prints may equal a benchmark's name, which then seems to be listed
    // twice. So every repeated name is marked as doubtful.
    return {identity,
            whole_runs_->Join(BenchmarkSubject({side(kBase), side(kHead)}), identity.name),
            benchmark.occurrence > 1};
  }

  void Warn(const GateRules& rules, GateResult& result) const {
    const Suite& base = *suites_[kBase];
    const Suite& head = *suites_[kHead];
    if (!SuiteExists(base)) result.warnings.push_back("BASE has no suite at " + base.name + ".");
    if (!whole_runs_->obstacle().empty()) {
      result.warnings.push_back(
          "The benchmarks" + (base.name.empty() ? "" : " of " + base.name) +
          " were not compared in one process, as a run by hand has them, since " +
          whole_runs_->obstacle() + ".");
    }
    if (base.context.empty() || head.context.empty()) return;
    if (base.IsSanitized() || head.IsSanitized()) result.warnings.emplace_back(kSanitizedWarning);
    CompareLibraries(base.context, head.context, result);
    if (rules.metrics.time) WarnOfUnalignedCode(base, head, result);
  }

  std::array<std::map<Identity, Benchmark>, 2> listed;  // Each side's benchmarks.

 private:
  std::vector<std::string> NamesOnEitherSide() const {
    std::map<Identity, Benchmark> either = listed[kBase];
    either.insert(listed[kHead].begin(), listed[kHead].end());
    std::vector<std::string> names;
    names.reserve(either.size());
    for (const auto& [identity, benchmark] : either) names.push_back(benchmark.name);
    return names;
  }

  std::array<Suite*, 2> suites_;
  std::optional<WholeSuiteRuns> whole_runs_;
};

// Warns of thresholds and acceptances whose pattern matches nothing. A pattern may be meant for a
// benchmark that the filter leaves out, so the suites are listed without the filter if need be.
std::vector<std::string> WarnOfPatterns(const Build& head, const std::set<Identity>& all,
                                        const GateResult& result, const GateRules& rules) {
  std::vector<std::string> names = rules.commands;
  std::ranges::copy(NamesOf(all), std::back_inserter(names));
  std::ranges::copy(NamesOf(result.findings), std::back_inserter(names));
  if (!rules.only.empty()) return {};
  for (const Suite& suite : head.suites) {
    if (rules.filter.empty() || rules.bisecting || InterruptGuard::Interrupted() ||
        IdlePatterns(rules, names).empty())
      break;
    for (const Benchmark& benchmark : suite.List("")) names.push_back(benchmark.UniqueName());
  }
  return IdlePatterns(rules, names);
}

}  // namespace

GateResult GateBuilds(Build base, Build head, GateRules rules) {
  Observer observer(base, head, rules);
  if (!head.top.empty()) rules.source_roots = {{kBase, base.top}, {kHead, head.top}};
  for (Suite& suite : base.suites) {
    if (base.failed()) suite.path.clear();  // A failed build's files cannot be trusted.
  }
  std::array<std::set<Identity>, 2> all;
  const auto enter = [&](size_t side, const Identity& identity) {
    if (rules.only.empty() || rules.only.contains(identity)) all[side].insert(identity);
  };
  std::map<std::string, SuitePair> pairs;
  for (size_t i = 0; i < head.suites.size(); ++i) {
    const SuitePair& pair =
        pairs.try_emplace(head.suites[i].name, base.suites[i], head.suites[i], rules).first->second;
    for (const size_t side : {kBase, kHead}) {
      for (const auto& [identity, benchmark] : pair.listed[side]) enter(side, identity);
    }
  }
  std::map<Identity, std::string> commands;
  const SettingsChange settings = CompareSettings(base, head, rules);
  std::vector<std::string> warnings = settings.warnings;
  rules.filter_of_base = settings.filter_of_base;
  for (const std::string& command : rules.commands) {
    const Identity identity = {AsParsed(command)};
    if (!commands.emplace(identity, command).second)
      throw Error("--command " + Quote(command, 100) + " has the name of another");
    if (IsCommandWanted(command, base, head, rules)) {
      for (const size_t side : {kBase, kHead}) all[side].insert(identity);
    } else if (rules.only.empty()) {
      warnings.push_back("--filter leaves out the command " + Quote(command, 100) + ".");
    }
  }

  std::vector<NamedSubject> subjects;
  for (const Identity& identity : SelectShard(all[kBase], all[kHead], rules)) {
    if (commands.contains(identity)) {
      subjects.push_back({identity, SubjectOfCommand(commands[identity], base, head, rules)});
    } else {
      subjects.push_back(pairs.at(identity.suite).SubjectOf(identity));
    }
  }
  all[kHead].merge(all[kBase]);
  for (NamedSubject& named : subjects)
    named.subject =
        observer.Watch(named.subject, named.identity.Label(), !commands.contains(named.identity));
  ShuffledLinks links(base, head, observer);
  GateResult result = GateSubjects(subjects, all[kHead].size(), rules,
                                   rules.metrics.time ? &links : nullptr, &observer);
  links.Report(result);
  observer.Report(result);
  // Every shard reports what the change drops from the settings, so that sharding cannot hide it.
  for (const Identity& identity : settings.dropped) {
    if (all[kHead].contains(identity)) continue;
    const Finding finding = DroppedFromSettings(rules.FindingOn(identity));
    result.findings.push_back(Excused(finding, AcceptanceOf(rules.accepted, finding)));
  }
  if (result.findings.empty() && rules.only.empty()) throw Error("--filter leaves out every row");
  std::ranges::copy(WarnOfPatterns(head, all[kHead], result, rules), std::back_inserter(warnings));
  std::vector<std::string> inputs;  // Suites with the same benchmarks may differ in these.
  for (const Suite& suite : head.suites) {
    inputs.push_back(std::filesystem::path(suite.path).filename());
    inputs.insert(inputs.end(), suite.arguments.begin(), suite.arguments.end());
  }
  result.shard_set = ShardSetOf(all[kHead], inputs, rules);
  Conclude(rules, result);
  for (const auto& [name, pair] : pairs) pair.Warn(rules, result);
  std::ranges::copy(warnings, std::back_inserter(result.warnings));
  return result;
}

}  // namespace algorace
