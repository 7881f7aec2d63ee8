// Implements GateRevisions and BisectRevisions, which build commits and hand them to GateBuilds.
#include <algorithm>

#include "absl/strings/str_join.h"
#include "algorace/base/quote.h"
#include "algorace/gate/bisect.h"
#include "algorace/gate/gate.h"
#include "algorace/gate/ignored.h"
#include "algorace/git/history.h"

namespace algorace {
namespace {

// A side that reads a Git LFS pointer in place of its data has little work to do, and looks fast.
// So this throws Error if only one side has pointers, and otherwise warns of any.
void CheckPointers(const BuildRecord& base, const BuildRecord& head,
                   std::vector<std::string>& warnings) {
  if (base.pointers.empty() && head.pointers.empty()) return;
  const std::string files =
      Printable(absl::StrJoin((head.pointers.empty() ? base : head).pointers, ", "), 200);
  const std::string advice =
      "run `git lfs install` and `git lfs pull`, and leave GIT_LFS_SKIP_SMUDGE unset";
  if (base.pointers.empty() != head.pointers.empty() && base.failure.empty())
    throw Error("only one side has Git LFS pointers in place of " + files + "; " + advice);
  warnings.push_back("Git LFS left pointers in place of " + files +
                     ". If a benchmark reads those, " + advice + ".");
}

// Builds a commit. Throws Unbuildable if that fails, or if `needs_all` and a suite is missing.
Build Built(Builder& builder, const Commit& commit, const std::string& side, bool needs_all) {
  const Build& build = builder.Get(commit, side);
  if (build.failed()) build.record->ThrowFailure();
  const auto lacking = std::ranges::find_if_not(build.suites, SuiteExists);
  if (!needs_all || lacking == build.suites.end()) return build;
  throw Unbuildable("the build of " + side + " succeeded, but left no suite at " + lacking->name,
                    build.record->end_of_log);
}

// With several suites or commands, one side may not have them all.
bool TimesJustOne(const Recipe& recipe, const GateRules& rules) {
  return recipe.suites.size() + rules.commands.size() == 1;
}

// Calls GateBuilds, and adds what needs git: the commits, and advice on LFS and on ignored files.
GateResult GateBuilt(const Build& base, const Build& head, const GateRules& rules) {
  std::vector<std::string> warnings;
  CheckPointers(*base.record, *head.record, warnings);
  if (base.failed())
    warnings.emplace_back("BASE does not build, and no file of it mentions what is to be timed.");
  std::string named = absl::StrJoin(rules.commands, " ") + " " + rules.of_commands.prepare;
  for (const Suite& suite : head.suites) named += " " + absl::StrJoin(suite.arguments, " ");
  GateResult result;
  try {
    result = GateBuilds(base, head, rules);
  } catch (const Error& error) {
    const std::string advice = AdviseOnIgnoredFiles(head, named + " " + error.what());
    if (advice.empty() || InterruptGuard::Interrupted()) throw;
    throw Error(error.what() + (". " + advice));
  }
  std::string failures;
  for (const Finding& finding : result.findings) {
    if (finding.verdict == Verdict::kFailed || finding.verdict == Verdict::kSkippedOnBoth)
      failures += " " + finding.note;
  }
  if (const std::string advice = AdviseOnIgnoredFiles(head, named + failures);
      !failures.empty() && !advice.empty())
    result.advice.insert(result.advice.begin(), advice);
  std::ranges::copy(warnings, std::back_inserter(result.warnings));
  result.base_commit = base.record->commit;
  result.head_commit = head.record->commit;
  result.base = result.base_commit->Short();
  result.head = result.head_commit->Short();
  return result;
}

}  // namespace

GateResult GateRevisions(const std::string& base, const std::optional<std::string>& head,
                         const Recipe& recipe, GateRules rules) {
  const Git git = Git::Around(".");
  const Commit named = FindCommit(git, base);
  const Commit after = head ? FindCommit(git, *head) : WorkingTree(git);
  // What BASE has gained since the branch left it is no part of the change.
  const Commit before = head ? named : MergeBase(git, named);

  std::vector<std::string> warnings;
  if (before.id != named.id && before.id == after.id && !after.modified) {
    throw Error(Quote(base, 100) +
                " is ahead of your checkout, which has no change of its own to judge. To compare "
                "the two as they are, name both: gate BASE HEAD");
  }
  if (before.id == after.id && !after.modified) {
    warnings.emplace_back("BASE and HEAD are the same commit, so no change was judged.");
  }
  if (!rules.ignore_trailers && HasShallowGap(git, before, after)) {
    warnings.push_back(std::string("Perf-Accept lines may be missed: ") + kShallowAdvice + ".");
  }
  // A commit's message cannot be corrected later, so a malformed line is only a warning. With
  // `ignore_trailers`, the range of commits is empty.
  for (const auto& [commit, line] :
       AcceptLines(git, rules.ignore_trailers ? after : before, after)) {
    try {
      rules.accepted.push_back(Acceptance::Read(line, commit));
    } catch (const Error& error) {
      warnings.push_back("A Perf-Accept line of commit " + commit.Short() +
                         " excuses nothing: " + error.what() + ".");
    }
  }

  Builder builder(git, recipe);
  // HEAD comes first, before the user can edit the working tree any further.
  const Build head_build = Built(builder, after, "HEAD", /*needs_all=*/true);
  // The observer refuses a BASE that lacks something which the change does not add.
  const Build base_build = rules.allow_new
                               ? builder.Get(before, "BASE")
                               : Built(builder, before, "BASE", TimesJustOne(recipe, rules));
  GateResult result = GateBuilt(base_build, head_build, rules);
  result.warnings.insert(result.warnings.end(), warnings.begin(), warnings.end());
  if (before.id != named.id) {
    result.advice.push_back(Quote(base, 100) +
                            " has commits that your branch lacks, so BASE is their merge base.");
  }
  return result;
}

GateResult BisectRevisions(const std::string& good, const std::string& bad, const Recipe& recipe,
                           GateRules rules) {
  rules.bisecting = true;
  const Git git = Git::Around(".");
  const Commit first = FindCommit(git, good);
  const Commit last = FindCommit(git, bad);
  if (first.id == last.id) throw Error("GOOD and BAD are the same commit");
  if (HasShallowGap(git, first, last))
    throw Error(std::string("commits between GOOD and BAD are missing: ") + kShallowAdvice);
  if (AncestryPath(git, first.id, last.id).empty()) {
    throw Error(
        "GOOD is not an ancestor of BAD. Name the older commit first, or start from what `git "
        "merge-base` gives for the two");
  }
  Builder builder(git, recipe);
  const bool needs_all = TimesJustOne(recipe, rules);
  Built(builder, first, "GOOD", needs_all);
  Built(builder, last, "BAD", /*needs_all=*/true);
  const auto gate = [&](const std::string& base, const std::string& head, const GateRules& asked) {
    const Build head_build = Built(builder, FindCommit(git, head), "HEAD", needs_all);
    GateResult result =
        GateBuilt(Built(builder, FindCommit(git, base), "BASE", needs_all), head_build, asked);
    if (InterruptGuard::Interrupted()) throw Stopped("interrupted");
    return result;
  };
  return Bisect(git, first.id, last.id, rules, gate);
}

}  // namespace algorace
