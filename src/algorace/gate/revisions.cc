#include "algorace/gate/gate.h"

#include "algorace/gate/bisect.h"
#include "algorace/revision/history.h"

namespace algorace {
namespace {

GateResult BuildAndGate(Builder& builder, const Commit& base, const Commit& head,
                        const GateRules& rules, const GateListener& listener) {
  const Build head_build = builder.Get(head, "HEAD");  // First, while the user's edits rest.
  GateResult result = GateBuilds(builder.Get(base, "BASE"), head_build, rules, listener);
  result.base = base.Short();
  result.head = head.Short();
  result.base_commit = base;
  result.head_commit = head;
  return result;
}

}  // namespace

GateResult GateRevisions(const std::string& base, const std::optional<std::string>& head,
                         const Recipe& recipe, GateRules rules, const GateListener& listener) {
  const Git git = Git::Around(".");
  const Commit before = FindCommit(git, base);
  const Commit after = head ? FindCommit(git, *head) : WorkingTree(git);

  std::vector<std::string> warnings;
  if (before.id == after.id && !after.modified) {
    warnings.emplace_back("BASE and HEAD are the same commit, so no change was judged.");
  }
  if (IsCutOff(git, before, after)) {
    warnings.push_back(std::string("Perf-Accept lines may be missed: ") + kShallowAdvice + ".");
  }
  // A commit's message cannot be mended, so a bad line must not stop every later run.
  for (const std::string& line : AcceptLines(git, before, after)) {
    try {
      if (line.empty()) throw Error("it is empty");
      rules.accepted.emplace_back(line);
    } catch (const Error& error) {
      warnings.push_back(std::string("A Perf-Accept line excuses nothing: ") + error.what() + ".");
    }
  }

  Builder builder(git, recipe, listener.progress);
  GateResult result = BuildAndGate(builder, before, after, rules, listener);
  result.warnings.insert(result.warnings.end(), warnings.begin(), warnings.end());
  return result;
}

GateResult BisectRevisions(const std::string& good, const std::string& bad, const Recipe& recipe,
                           const GateRules& rules, const GateListener& listener) {
  const Git git = Git::Around(".");
  const Commit first = FindCommit(git, good);
  const Commit last = FindCommit(git, bad);
  if (first.id == last.id) throw Error("GOOD and BAD are the same commit");
  if (IsCutOff(git, first, last))
    throw Error(std::string("commits between GOOD and BAD are missing: ") + kShallowAdvice);
  if (LineOfDescent(git, first.id, last.id).empty()) {
    throw Error(
        "GOOD is not an ancestor of BAD. Name the older commit first, or start from what `git "
        "merge-base` gives for the two");
  }
  Builder builder(git, recipe, listener.progress);
  builder.Get(first, "GOOD");
  builder.Get(last, "BAD");
  const auto gate = [&](const std::string& base, const std::string& head, const GateRules& asked) {
    GateResult result =
        BuildAndGate(builder, FindCommit(git, base), FindCommit(git, head), asked, listener);
    if (InterruptGuard::Interrupted()) throw Stopped("interrupted");
    return result;
  };
  return Bisect(git, first.id, last.id, rules, gate);
}

}  // namespace algorace
