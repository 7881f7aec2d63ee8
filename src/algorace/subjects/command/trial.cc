#include "algorace/subjects/command/trial.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "algorace/base/evidence.h"
#include "algorace/base/quote.h"
#include "algorace/base/tokens.h"
#include "algorace/check/vote.h"

namespace algorace {

ProgramRun RunHelper(const std::string& who, const Program& helper, std::string_view input) try {
  return RunProgram(helper, input);
} catch (const Unstartable& error) {
  throw Error(who + " failed: " + error.what());
}

void BlameHelper(const std::string& who, const std::string& command, Failure failure,
                 const std::string& where) {
  failure.where = where;
  throw Error(absl::StrCat(who, " ", Quote(command, 200), " ", Summary(failure), failure.hint));
}

Trial::Trial(const TrialSetup& lineup, ProgramInput input, const std::vector<size_t>& programs)
    : lineup_(lineup), input_(std::move(input)) {
  if (input_.answer) ran_[kExpected] = {input_.answer};
  if (input_.ask_reference) AskReference();
  Vote vote(kExpected, [&](const detail::Answer& expected, const detail::Answer& got) {
    detail::Mismatch mismatch;
    return Differ(detail::As<ProgramRun>(expected), detail::As<ProgramRun>(got), mismatch);
  });
  const auto cast = [&](size_t voter) {
    ++answers;
    vote.Cast(voter, {detail::Answer(), &ran_[voter]});
  };
  if (ran_.contains(kExpected)) cast(kExpected);
  std::vector<size_t> unfinished;
  for (const size_t program : programs) {
    const ProgramRun& ran = ran_[program] = Ask(program);
    const bool blank = input_.never_blank && !ran_.contains(kExpected) && IsBlank(ran.text());
    ran.outcome.failure || blank ? unfinished.push_back(program) : cast(program);
  }
  if (answers > 0 && !vote.tied()) trusted_ = vote.Winner();
  for (const Vote::Loser& loser : vote.Losers())
    Blame(loser.voter, ran_[loser.voter], &ran_[loser.against], loser.hint);
  for (const size_t program : unfinished)
    Blame(program, ran_[program], trusted_ ? &ran_[*trusted_] : nullptr);
}

Outcome Trial::Repeat(size_t program, int core) {
  const ProgramRun ran = Ask(program, core);
  const ProgramRun& right = ran_[*trusted_];
  detail::Mismatch mismatch;
  if (ran.outcome.failure ||
      (ran.text() != RunOf(program).text() && Differ(right, ran, mismatch))) {
    Blame(program, ran, &right,
          "It failed while it was timed, on one core, on an input that it had answered.");
  }
  Outcome outcome = ran.outcome;
  if (failures.contains(program)) outcome.failure = failures[program];
  return outcome;
}

bool Trial::CheckerAcceptsEmptyOutput() const {
  return lineup_.checker && by_reference() && !IsBlank(RightAnswer()) &&
         Consult(ran_.at(kExpected), {std::make_shared<Spool>()}).kind == Ruling::kAccepted;
}

ProgramRun Trial::Ask(size_t program, int core) const {
  constexpr size_t kSpareBytes = size_t{64} << 20;
  constexpr size_t kLengthFactor = 4;
  // Another right answer may be longer than the expected one, but hardly by this much.
  const size_t limit = ran_.contains(kExpected)
                           ? kSpareBytes + kLengthFactor * RunOf(kExpected).text().size()
                           : kDefaultOutputLimit;
  return RunProgram(lineup_.programs[program], input_.text->text(), limit, core);
}

void Trial::AskReference() {
  const ProgramRun ran = RunHelper("the reference", *lineup_.reference, input_.text->text());
  const Failure& failure = reference.emplace(ran.outcome).failure;
  if (!failure) ran_[kExpected] = ran;
  if (!failure || failure.kind == Failure::kTimedOut || failure.kind == Failure::kTooLarge) return;
  if (lineup_.reference_may_fail) return;
  BlameHelper("the reference", lineup_.reference->command,
              WithOverflowNamed(*lineup_.reference, input_.text->text(), ran.outcome),
              input_.where);
}

bool Trial::Differ(const ProgramRun& expected, const ProgramRun& got,
                   detail::Mismatch& mismatch) const {
  if (!lineup_.checker)
    return TokensDiffer(expected.text(), got.text(), mismatch, lineup_.tolerance);
  const AnswerChecker& checker = *lineup_.checker;
  const Ruling ruling = Consult(expected, got);
  if (ruling.kind == Ruling::kAccepted) return false;
  const bool by_expected = ran_.contains(kExpected) && expected.output == ran_.at(kExpected).output;
  if (ruling.kind == Ruling::kBroken || (ruling.kind == Ruling::kBlamesExpected && by_expected))
    BlameHelper(checker.Title(), checker.program.command, ruling.said, input_.where);
  // A checker that also rejects the reference's own answer is at fault, and the program is not.
  if (const Ruling itself = by_expected ? Consult(expected, expected) : Ruling{};
      itself.kind != Ruling::kAccepted) {
    BlameHelper(std::string("given the reference's own answer, ") + checker.Title(),
                checker.program.command, itself.said, input_.where);
  }
  mismatch = {.got = ruling.said.errors.empty() ? Summary(ruling.said) : ruling.said.errors};
  return true;
}

Ruling Trial::Consult(const ProgramRun& expected, const ProgramRun& got) const try {
  return lineup_.checker->Consult(*input_.text, *expected.output, *got.output);
} catch (const Unstartable& error) {
  throw Error(lineup_.checker->Title() + std::string(" failed: ") + error.what());
}

void Trial::Blame(size_t program, const ProgramRun& ran, const ProgramRun* other,
                  const std::string& hint) {
  Failure& failure = failures[program] =
      WithOverflowNamed(lineup_.programs[program], input_.text->text(), ran.outcome);
  const std::string_view expected = other != nullptr ? other->text() : "";
  failure.evidence = Evidence("input", input_.text->text(), 600);
  if (!failure && !IsBlank(ran.text())) {
    failure.kind = Failure::kWrong;
    detail::Mismatch mismatch;
    Differ(*other, ran, mismatch);
    failure.evidence += AnswerEvidence(expected, ran.text(), mismatch);
    if (lineup_.checker) failure.evidence += Evidence("checker", mismatch.got, 300);
  } else {
    if (!failure) failure.kind = Failure::kNoAnswer;
    failure.errors = OutputTail(ran.outcome.errors, 250);
    if (!expected.empty()) failure.evidence += Evidence("expected", expected, 150);
    if (!ran.text().empty()) failure.evidence += Evidence("got", ran.text(), 80);
  }
  failure.hint = hint;
  if (trusted_ && !by_reference()) {
    failure.hint += "\nThe reference gave no answer, so the expected answer is that of " +
                    lineup_.programs[*trusted_].command;
  }
  failure.where = input_.where;
  failure.selectors = input_.selectors;
  // The failure can be reproduced with this program alone only if the reference judged it.
  // Otherwise the other programs are needed to outvote it.
  if (by_reference()) failure.selectors.push_back({"--program", lineup_.programs[program].command});
}

}  // namespace algorace
