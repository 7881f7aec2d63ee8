// The entry points of the gate, which decides whether HEAD is slower than BASE. The sides may be
// subjects, builds, recorded results or git revisions. Every function throws Error if the two
// cannot be compared.
//
//   const Recipe recipe = {.command = "make", .suites = {{.path = "bench", .name = "bench"}}};
//   const GateResult result = GateRevisions("main", std::nullopt, recipe, GateRules());
//   return ExitStatus(result);
#pragma once

#include <functional>

#include "algorace/decide/rules.h"
#include "algorace/git/builder.h"
#include "algorace/measure/rounds.h"

namespace algorace {

class Observer;

// One thing that both sides can run.
struct NamedSubject {
  Identity identity;
  SharedSubject subject;
  bool doubtful = false;  // Whether to drop it from the result if neither side has it.
};

// Measures the subjects and judges each. The error rate is divided by `total` (a Bonferroni
// correction), which also counts subjects that are not given here, such as those of other shards.
// If the observer sees that the sides are the same, the subjects pass after their first round.
// On an interrupt it returns what it has, provided that the caller holds an InterruptGuard.
GateResult GateSubjects(const std::vector<NamedSubject>& subjects, size_t total,
                        const GateRules& rules, Layouts* layouts = nullptr,
                        Observer* observer = nullptr);

// Gates the benchmarks of the builds' suites, and the commands in `rules`.
GateResult GateBuilds(Build base, Build head, GateRules rules);

// Gates two recorded results of Google Benchmark. Their samples are not paired, so this uses the
// Mann-Whitney test.
GateResult GateRecordings(const Recording& base, const Recording& head, const GateRules& rules);

// These two work on the clone that holds the current folder, and change nothing in it. Without
// `head`, GateRevisions compares the working tree with its merge base with `base`.
GateResult GateRevisions(const std::string& base, const std::optional<std::string>& head,
                         const Recipe& recipe, GateRules rules);
GateResult BisectRevisions(const std::string& good, const std::string& bad, const Recipe& recipe,
                           GateRules rules);

}  // namespace algorace
