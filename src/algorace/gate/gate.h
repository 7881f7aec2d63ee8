// Decides whether HEAD is slower than BASE. The functions throw Error if that cannot be done.
#pragma once

#include <functional>

#include "algorace/decide/rules.h"
#include "algorace/git/builder.h"
#include "algorace/measure/rounds.h"

namespace algorace {

struct GateListener {
  Progress progress;
  std::function<void(double seconds)> forecast;  // For the first verdicts, once that is known.
};

// One thing that both sides can run.
struct NamedSubject {
  Identity identity;
  SharedSubject subject;
  bool doubtful = false;  // Left out if neither side has it.
};

// They share the error rate with others, to make `total` in all. On an interrupt it returns what it
// has, to a caller that holds an InterruptGuard.
GateResult GateSubjects(const std::vector<NamedSubject>& subjects, size_t total,
                        const GateRules& rules, const GateListener& listener,
                        Layouts* layouts = nullptr);

// On the benchmarks of their suites, and on the commands of the rules.
GateResult GateBuilds(Build base, Build head, const GateRules& rules, const GateListener& listener);

GateResult GateRecordings(const Recording& base, const Recording& head, const GateRules& rules);

// These two work on the clone around the current folder, and change nothing in it. Without `head`,
// that side is the working tree, and the other is its merge base with `base`.
GateResult GateRevisions(const std::string& base, const std::optional<std::string>& head,
                         const Recipe& recipe, GateRules rules, const GateListener& listener);
GateResult BisectRevisions(const std::string& good, const std::string& bad, const Recipe& recipe,
                           GateRules rules, const GateListener& listener);

}  // namespace algorace
