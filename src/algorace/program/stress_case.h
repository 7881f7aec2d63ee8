// One generated input of a stress test, and who answers it rightly. Several threads may each work
// on a case of their own.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "algorace/detail/problem.h"
#include "algorace/program/stress.h"
#include "algorace/program/submission.h"

namespace algorace {

// As in a Race, variant 0 is the reference. The programs follow. The functions throw Error if the
// generator, the reference or the checker fails.
class StressCase {
 public:
  struct Fault {
    std::string description;                // A headline, then lines from Exhibit.
    std::shared_ptr<const Spool> expected;  // If it is known.
  };

  StressCase(const StressRules& rules, uint64_t size, uint64_t seed);

  // Runs these variants, and notes the faults of those that lose the vote or give no answer.
  // With `never_blank`, printing nothing is no answer even where the reference has left.
  void Decide(const std::vector<size_t>& variants, bool never_blank);

  // Whether it would pass an empty output for the reference's answer, which is not empty.
  bool CheckerIsBlind() const;

  // Runs one of those that were right again, and notes it if now it is not.
  Outcome Repeat(size_t variant, int core);

  uint64_t seed() const { return seed_; }
  std::string_view input() const { return input_->text(); }
  const std::map<size_t, Fault>& faults() const { return faults_; }

  size_t answers = 0;                // How many variants finished.
  bool blank = true;                 // Whether all of them printed nothing.
  std::optional<Outcome> reference;  // Not ok if it ran out of time or memory.

 private:
  Ran Ask(size_t variant, int core = -1) const;
  void NoteReference();
  bool Differ(const Ran& expected, const Ran& got, detail::Mismatch& mismatch) const;
  Outcome Consult(const Ran& expected, const Ran& got) const;
  void Blame(size_t variant, const Ran& ran, const Ran* other,
             const detail::Mismatch& mismatch = {}, const std::string& hint = "");
  std::string Where() const;
  [[noreturn]] void Abandon(const std::string& who, const std::string& command,
                            const Outcome& outcome) const;

  const StressRules& rules_;
  uint64_t size_;
  uint64_t seed_;
  std::shared_ptr<const Spool> input_;
  std::map<size_t, Ran> ran_;
  std::optional<size_t> trusted_;  // A variant whose answer stands.
  std::map<size_t, Fault> faults_;
};

// What each program may use.
Program ProgramOf(const StressRules& rules, size_t variant);

}  // namespace algorace
