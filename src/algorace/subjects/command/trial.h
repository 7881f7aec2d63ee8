// Runs programs on one input, and decides which of them answer it correctly. The known answer or
// the reference's is right if there is one, and otherwise the largest group that agrees. Several
// threads may each work on a trial of their own.
//
//   const Trial trial(lineup, input, /*programs=*/{0, 1});
//   for (const auto& [program, failure] : trial.failures) Report(program, failure);
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "algorace/base/failure.h"
#include "algorace/detail/problem.h"
#include "algorace/subjects/command/checker.h"
#include "algorace/subjects/command/program.h"

namespace algorace {

// The programs to try, and how their answers are judged. Without a checker, answers are compared
// token by token.
struct TrialSetup {
  std::vector<Program> programs;
  std::optional<Program> reference{};
  std::optional<AnswerChecker> checker{};
  std::optional<double> tolerance{};
  // Whether any failure of the reference is tolerated. Running out of time or memory always is.
  bool reference_may_fail = false;
};

struct ProgramInput {
  std::shared_ptr<const Spool> text;
  std::shared_ptr<const Spool> answer;  // If it is known beforehand.
  std::string where;                    // Describes the input, for Failure::where.
  std::vector<Argument> selectors{};    // The flags that select the input, for Failure::selectors.
  bool ask_reference = false;
  // Whether printing nothing is no answer, even if the right one is unknown.
  bool never_blank = true;
};

// Runs a program that is not being judged. `who` is what messages call it, such as "the generator".
// Throws Error if it cannot be started.
ProgramRun RunHelper(const std::string& who, const Program& helper, std::string_view input = "");

// Throws Error for the failure of such a helper.
[[noreturn]] void BlameHelper(const std::string& who, const std::string& command, Failure failure,
                              const std::string& where);

// The functions throw Error if the reference or the checker fails.
class Trial {
 public:
  // Runs these programs, and notes the failures of those that lose the vote or give no answer.
  Trial(const TrialSetup& lineup, ProgramInput input, const std::vector<size_t>& programs);

  // Runs a program that was right once more, on `core`. If it now fails or is wrong, that is added
  // to `failures`, and is the outcome's failure.
  Outcome Repeat(size_t program, int core);

  // Whether the checker accepts an empty output although the reference's answer is not empty.
  bool CheckerAcceptsEmptyOutput() const;

  const ProgramInput& input() const { return input_; }
  const ProgramRun& RunOf(size_t program) const { return ran_.at(program); }
  std::string_view RightAnswer() const { return trusted_ ? RunOf(*trusted_).text() : ""; }
  bool by_reference() const { return trusted_ == kExpected; }

  std::map<size_t, Failure> failures;  // By program.
  size_t answers = 0;                  // How many finished, the reference included.
  // The reference's run, if it was asked. It has a failure only of a kind that is tolerated.
  std::optional<Outcome> reference;

 private:
  static constexpr size_t kExpected = SIZE_MAX;  // Stands for the reference, or the known answer.

  ProgramRun Ask(size_t program, int core = -1) const;
  void AskReference();
  bool Differ(const ProgramRun& expected, const ProgramRun& got, detail::Mismatch& mismatch) const;
  Ruling Consult(const ProgramRun& expected, const ProgramRun& got) const;
  // Records a program's failure with its evidence. `other` is the run that it is held against,
  // which may be null only if the program failed or printed nothing.
  void Blame(size_t program, const ProgramRun& ran, const ProgramRun* other,
             const std::string& hint = "");

  const TrialSetup& lineup_;
  ProgramInput input_;
  std::map<size_t, ProgramRun> ran_;
  std::optional<size_t> trusted_;  // Whose answer counts as right. Nobody's does after a tie.
};

}  // namespace algorace
