#include "algorace/program/stress_case.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "algorace/base/exhibit.h"
#include "algorace/base/quote.h"
#include "algorace/base/tokens.h"
#include "algorace/race/vote.h"

namespace algorace {
namespace {

constexpr size_t kMostOutput = size_t{1} << 30;
constexpr double kMebibyte = 1 << 20;

// The limits are meant for the programs, so a low one does not bind the generator or the checker.
Program Helper(const StressRules& rules, const std::string& command) {
  return {command, std::max(rules.timeout, StressRules().timeout)};
}

// testlib's wrong answer, presentation error, dirt, points and unexpected end of file.
bool IsRejection(const Outcome& outcome) {
  constexpr std::array kStatuses = {1, 2, 4, 7, 8};
  return outcome.end == Outcome::End::kExited && std::ranges::count(kStatuses, outcome.code) > 0;
}

Ran RunAs(const std::string& who, const auto&... arguments) try {
  return RunProgram(arguments...);
} catch (const Unstartable& error) {
  throw Error(who + " failed: " + error.what());
}

}  // namespace

Program ProgramOf(const StressRules& rules, size_t variant) {
  if (variant != kReference)
    return {rules.programs[variant - 1], rules.timeout, rules.memory_mib * kMebibyte};
  return {rules.reference, rules.timeout,
          std::max(rules.memory_mib, StressRules().memory_mib) * kMebibyte};
}

StressCase::StressCase(const StressRules& rules, uint64_t size, uint64_t seed)
    : rules_(rules), size_(size), seed_(seed) {
  const std::string command = absl::StrReplaceAll(
      rules.generator, {{"{size}", absl::StrCat(size)}, {"{seed}", absl::StrCat(seed)}});
  const Ran ran = RunAs("the generator", Helper(rules, command), "", kMostOutput);
  if (!ran.outcome.ok()) Abandon("the generator", command, ran.outcome);
  input_ = ran.output;
}

void StressCase::Decide(const std::vector<size_t>& variants, bool never_blank) {
  Problem problem;
  problem.show_input = problem.show_answer = [](const auto&) { return ""; };
  problem.differ = [&](const auto& expected, const auto& got, const auto&,
                       detail::Mismatch& mismatch) {
    return Differ(detail::As<Ran>(expected), detail::As<Ran>(got), mismatch);
  };
  Vote vote(problem);
  std::vector<size_t> unfinished;
  for (const size_t variant : variants) {
    const Ran& ran = ran_[variant] = Ask(variant);
    if (variant == kReference) NoteReference();
    if (!ran.outcome.ok() || (never_blank && !reference && IsBlank(ran.text()))) {
      unfinished.push_back(variant);
      continue;
    }
    ++answers;
    blank &= IsBlank(ran.text());
    vote.Cast(variant, {detail::Answer(), &ran});
  }
  if (answers > 0 && !vote.tied()) trusted_ = vote.Winner();
  for (const Failure& loser : vote.split() ? vote.Losers({}, {}) : std::vector<Failure>()) {
    Blame(loser.variant, ran_[loser.variant], &ran_[loser.against], loser.mismatch, loser.hint);
  }
  for (const size_t variant : unfinished) {
    if (variant != kReference) Blame(variant, ran_[variant], trusted_ ? &ran_[*trusted_] : nullptr);
  }
}

bool StressCase::CheckerIsBlind() const {
  return rules_.checker && reference && reference->ok() && !IsBlank(ran_.at(kReference).text()) &&
         Consult(ran_.at(kReference), {{}, std::make_shared<Spool>()}).ok();
}

Outcome StressCase::Repeat(size_t variant, int core) {
  const Ran ran = Ask(variant, core);
  const Ran& right = ran_[*trusted_];
  detail::Mismatch mismatch;
  if (!ran.outcome.ok() || (ran.text() != ran_[variant].text() && Differ(right, ran, mismatch))) {
    Blame(variant, ran, &right, mismatch,
          "It failed while it was timed, on one core, on an input that it had answered.");
  }
  return ran.outcome;
}

Ran StressCase::Ask(size_t variant, int core) const {
  // Another right answer may be longer than the reference's, but hardly by this much.
  const size_t limit = reference && reference->ok()
                           ? (size_t{64} << 20) + 4 * ran_.at(kReference).text().size()
                           : kMostOutput;
  return RunAs(variant == kReference ? "the reference" : "a program", ProgramOf(rules_, variant),
               input(), limit, core);
}

void StressCase::NoteReference() {
  reference = ran_[kReference].outcome;
  const bool outgrown =
      reference->end == Outcome::End::kTimedOut || reference->end == Outcome::End::kTooLarge;
  if (!reference->ok() && !outgrown) Abandon("the reference", rules_.reference, *reference);
}

bool StressCase::Differ(const Ran& expected, const Ran& got, detail::Mismatch& mismatch) const {
  if (!rules_.checker) return TokensDiffer(expected.text(), got.text(), mismatch, rules_.tolerance);
  const Outcome said = Consult(expected, got);
  if (said.ok()) return false;
  // A checker fails, in testlib's terms, when the jury's answer is the wrong one. That is an error
  // only if the jury is the reference.
  const bool by_reference =
      ran_.contains(kReference) && expected.output == ran_.at(kReference).output;
  if (!IsRejection(said) && (by_reference || said.Describe() != "exited with status 3"))
    Abandon("the checker", *rules_.checker, said);
  if (const Outcome itself = by_reference ? Consult(expected, expected) : Outcome(); !itself.ok()) {
    Abandon("given the reference's own answer, the checker", *rules_.checker, itself);
  }
  mismatch = {.got = said.errors.empty() ? said.Describe() : said.errors};
  return true;
}

Outcome StressCase::Consult(const Ran& expected, const Ran& got) const {
  const std::string command = absl::StrCat(*rules_.checker, " ", input_->path(), " ",
                                           got.output->path(), " ", expected.output->path());
  Ran ran = RunAs("the checker", Helper(rules_, command), "", kMostOutput);
  if (ran.outcome.errors.empty()) ran.outcome.errors = ran.text().substr(0, 1000);
  return ran.outcome;
}

void StressCase::Blame(size_t variant, const Ran& ran, const Ran* other,
                       const detail::Mismatch& mismatch, const std::string& hint) {
  std::string text = absl::StrFormat("%s (%s)\n", FaultOf(ran), Where()) +
                     Exhibit("input", input(), 600) +
                     Evidence(ran, other != nullptr ? other->text() : "");
  if (rules_.checker && !mismatch.got.empty()) text += Exhibit("checker", mismatch.got, 300);
  if (!mismatch.path.empty() && ran.text().size() > 60) {
    text += Exhibit("first at", absl::StrCat(mismatch.path, ": expected ", mismatch.expected,
                                             ", got ", mismatch.got));
  }
  if (other != nullptr && trusted_ && *trusted_ != kReference) {
    text += Exhibit("hint", "The reference had left, so the expected answer is that of " +
                                ProgramOf(rules_, *trusted_).command);
  }
  if (!hint.empty()) text += Exhibit("hint", hint);
  faults_[variant] = {text, trusted_ ? ran_[*trusted_].output : nullptr};
}

std::string StressCase::Where() const {
  std::vector<std::string> parts;
  if (rules_.sized()) parts.push_back(absl::StrCat("size ", size_));
  if (rules_.seeded()) parts.push_back(absl::StrCat("seed ", seed_));
  return absl::StrJoin(parts, ", ");
}

void StressCase::Abandon(const std::string& who, const std::string& command,
                         const Outcome& outcome) const {
  throw Error(absl::StrCat(who, " ", Quote(command, 200), " ", outcome.Describe(), " (", Where(),
                           ")", outcome.errors.empty() ? "" : ": ", LastWords(outcome.errors)));
}

}  // namespace algorace
