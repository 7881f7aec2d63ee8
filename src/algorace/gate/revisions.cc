#include "algorace/gate/revisions.h"

#include "algorace/revision/history.h"

namespace algorace {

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
  const Suite head_suite = builder.Build(after, "HEAD");  // First, while the user's edits rest.
  GateResult result = GateExecutables(builder.Build(before, "BASE"), head_suite, rules, listener);
  result.base_commit = before;
  result.head_commit = after;
  result.warnings.insert(result.warnings.end(), warnings.begin(), warnings.end());
  return result;
}

}  // namespace algorace
