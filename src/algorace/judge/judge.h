// Describes what a contest problem has besides its Race: a text format, and an original judge whose
// limits are narrower than algorace's. It also solves such a problem from text to text.
//
//   std::string answers;
//   Solve(problem, Fastest(problem), FromString("12\n"), "<text>", ToString(answers));
#pragma once

#include <any>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <span>
#include <string>
#include <string_view>

#include "algorace/base/bytes.h"
#include "algorace/check/problem.h"

namespace algorace {

class Reader;
class Writer;

// Whose limits an input stays within.
enum class Limits { kJudge, kAlgorace };

// A range of integers that includes both ends.
struct Range {
  bool Contains(uint64_t value) const { return value - least <= most - least; }

  uint64_t least;
  uint64_t most;
};

// A quantity's range under each of the limits.
struct Bounds {
  constexpr Range operator[](Limits limits) const {
    return limits == Limits::kJudge ? judge : algorace;
  }

  Range judge;
  Range algorace;
};

// What the loop of `solve` has seen.
struct Answered {
  uint64_t cases = 0;
  std::string opening{};  // The text of the first case, if it could be a lone number.
};

// Returns a warning if the first case looks like a count of the others, or else an empty string.
std::string Warning(const Answered& answered);

// The type-erased text format of a problem, which WithJudge in format.h makes. The problem's
// `show_input` and `show_answer` then give the text of a case and of its answer.
struct detail::Judge {
  Problem original;       // The same problem within the original judge's limits.
  size_t fastest;         // The variant that `solve` uses.
  bool takes_separators;  // Whether commas or semicolons may separate numbers.
  bool gives_many_cases;  // Whether the judge gives a program several cases in one input.
  std::function<uint64_t(const Case&)> size;
  std::function<Case(Reader&)> read;

  // The loop of Solve. It starts no case once the reader is `until` bytes in, which another thread
  // may lower.
  std::function<Answered(const Problem&, size_t variant, Reader&, Writer&,
                         const std::atomic<uint64_t>& until)>
      stream;

  // Solves the input as a contestant would: with iostreams, the baseline, and no checks.
  void (*contestant)(std::istream& input, std::ostream& output);

  // Returns a hint if the wrong answer is a well-known mistake, or else an empty string.
  std::function<std::string(const Case&, std::string_view answer)> diagnose;

  // Makes the engine's variant from an algorace::Variant. Throws Error if that has other types than
  // the problem, or lacks `solve` or `steps`.
  std::function<Problem::Variant(const std::any&)> adopt;
};

// Throws Error if the problem has no text format.
const detail::Judge& JudgeOf(const Problem& problem);

inline size_t Fastest(const Problem& problem) { return JudgeOf(problem).fastest; }

// Answers every case in the input, and returns a warning or nothing. Throws InputError on bad
// input, or on a case past the variant's work cap, after writing the earlier answers.
std::string Solve(const Problem& problem, size_t variant, const Source& input,
                  const std::string& input_name, const Sink& output);

// Why `variant` refuses a case of so many steps, and which variant can answer it.
std::string OverCapCause(const Problem& problem, size_t variant, double steps);

// The input text of these cases.
std::string Text(const Problem& problem, std::span<const Case> cases);

// The baseline's output for these cases.
std::string RightAnswers(const Problem& problem, std::span<const Case> cases);

}  // namespace algorace
