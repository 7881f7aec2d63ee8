#include <algorithm>

#include "absl/strings/str_join.h"
#include "algorace/base/quote.h"
#include "algorace/gate/bisect.h"
#include "algorace/gate/gate.h"
#include "algorace/revision/history.h"

namespace algorace {
namespace {

// A side that reads a pointer in place of its data has little to do.
void CheckPointers(const Build& base, const Build& head, std::vector<std::string>& warnings) {
  if (base.pointers.empty() && head.pointers.empty()) return;
  const std::string files =
      Printable(absl::StrJoin((head.pointers.empty() ? base : head).pointers, ", "), 200);
  const std::string advice =
      "run `git lfs install` and `git lfs pull`, and leave GIT_LFS_SKIP_SMUDGE unset";
  if (base.pointers.empty() != head.pointers.empty() && base.exists())
    throw Error("only one side has Git LFS pointers in place of " + files + "; " + advice);
  warnings.push_back("Git LFS left pointers in place of " + files +
                     ". If a benchmark reads those, " + advice + ".");
}

// Of several, a side may lack some.
size_t CountTimed(const Recipe& recipe, const GateRules& rules) {
  return recipe.suites.size() + rules.commands.size();
}

// A build fails if it is asked for a target that is yet to come. Any other failure must not pass.
Build BaseOrNothing(const Git& git, Builder& builder, const Recipe& recipe, const Commit& base,
                    const Commit& head, const GateRules& rules) try {
  return builder.Get(base, "BASE", rules.allow_new || CountTimed(recipe, rules) > 1);
} catch (const Unbuildable&) {
  const auto is_new = [&](const std::filesystem::path& product) {
    return !Mentions(git, base, product.stem()) && Mentions(git, head, product.stem());
  };
  if (!rules.allow_new || recipe.products.size() < CountTimed(recipe, rules) ||
      !std::ranges::all_of(recipe.products, is_new))
    throw;
  return BuildIn("", recipe.suites);
}

GateResult GateBuilt(const Commit& base, const Build& base_build, const Commit& head,
                     const Build& head_build, const GateRules& rules,
                     const GateListener& listener) {
  std::vector<std::string> warnings;
  CheckPointers(base_build, head_build, warnings);
  if (!base_build.exists())
    warnings.emplace_back("BASE does not build, and no file of it mentions what is to be timed.");
  GateResult result = GateBuilds(base_build, head_build, rules, listener);
  std::ranges::copy(warnings, std::back_inserter(result.warnings));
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
  if (!rules.ignore_trailers && IsCutOff(git, before, after)) {
    warnings.push_back(std::string("Perf-Accept lines may be missed: ") + kShallowAdvice + ".");
  }
  // A commit's message cannot be mended, so a bad line must not stop every later run.
  for (const auto& [commit, line] :
       AcceptLines(git, rules.ignore_trailers ? after : before, after)) {
    try {
      rules.accepted.push_back(Acceptance::Read(line, commit));
    } catch (const Error& error) {
      warnings.push_back("A Perf-Accept line of commit " + commit.Short() +
                         " excuses nothing: " + error.what() + ".");
    }
  }

  Builder builder(git, recipe, listener.progress);
  const Build head_build = builder.Get(after, "HEAD");  // First, while the user's edits rest.
  GateResult result = GateBuilt(before, BaseOrNothing(git, builder, recipe, before, after, rules),
                                after, head_build, rules, listener);
  result.warnings.insert(result.warnings.end(), warnings.begin(), warnings.end());
  return result;
}

GateResult BisectRevisions(const std::string& good, const std::string& bad, const Recipe& recipe,
                           GateRules rules, const GateListener& listener) {
  rules.head_may_not_list = true;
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
  const bool may_lack = CountTimed(recipe, rules) > 1;
  builder.Get(first, "GOOD", may_lack);
  builder.Get(last, "BAD");
  const auto gate = [&](const std::string& base, const std::string& head, const GateRules& asked) {
    const Commit before = FindCommit(git, base);
    const Commit after = FindCommit(git, head);
    const Build head_build = builder.Get(after, "HEAD", may_lack);
    GateResult result = GateBuilt(before, builder.Get(before, "BASE", may_lack), after, head_build,
                                  asked, listener);
    if (InterruptGuard::Interrupted()) throw Stopped("interrupted");
    return result;
  };
  return Bisect(git, first.id, last.id, rules, gate);
}

}  // namespace algorace
