// One input, and which programs answer it rightly. Several threads may each work on a trial of
// their own.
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

// Who is tried, and how answers are judged: by default, by their words.
struct Lineup {
  std::vector<Program> programs;
  std::optional<Program> reference{};
  std::optional<Referee> checker{};
  std::optional<double> tolerance{};
  bool reference_may_fail = false;  // In any way, and not only by its time or memory.
};

struct ProgramInput {
  std::shared_ptr<const Spool> text;
  std::shared_ptr<const Spool> answer;  // If it is known beforehand.
  std::string where;                    // These two are as in Failure.
  std::vector<Argument> narrower{};
};

// Runs what is no entrant, such as "the generator". Throws Error if that cannot be started.
Ran RunHelper(const std::string& who, const Program& helper, std::string_view input = "");

// Throws Error for the failure of such a helper.
[[noreturn]] void BlameHelper(const std::string& who, const std::string& command, Failure failure,
                              const std::string& where);

// The functions throw Error if the reference or the checker fails.
class Trial {
 public:
  // Runs these programs, and notes the failures of those that lose the vote or give no answer.
  // With `never_blank`, printing nothing is no answer even where the right one is unknown.
  Trial(const Lineup& lineup, ProgramInput input, const std::vector<size_t>& programs,
        bool ask_reference = false, bool never_blank = true);

  // Runs one of those that were right again, and notes it if now it is not.
  Outcome Repeat(size_t program, int core);

  // Whether it would pass an empty output for the reference's answer, which is not empty.
  bool CheckerIsBlind() const;

  const ProgramInput& input() const { return input_; }
  const Ran& RanBy(size_t program) const { return ran_.at(program); }
  std::string_view RightAnswer() const { return trusted_ ? RanBy(*trusted_).text() : ""; }
  bool by_reference() const { return trusted_ == kJury; }

  std::map<size_t, Failure> failures;  // By program.
  size_t answers = 0;                  // How many finished, the reference included.
  std::optional<Outcome> reference;    // It has a failure if it ran out of time or memory.

 private:
  static constexpr size_t kJury = SIZE_MAX;  // Stands for the reference, or the known answer.

  Ran Ask(size_t program, int core = -1) const;
  void AskReference();
  bool Differ(const Ran& expected, const Ran& got, detail::Mismatch& mismatch) const;
  Ruling Consult(const Ran& expected, const Ran& got) const;
  void Blame(size_t program, const Ran& ran, const Ran* other, const std::string& hint = "");

  const Lineup& lineup_;
  ProgramInput input_;
  std::map<size_t, Ran> ran_;
  std::optional<size_t> trusted_;  // Whose answer stands.
};

}  // namespace algorace
