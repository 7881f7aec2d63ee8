// What a contest problem has beside its Race: a text format, and an original judge whose limits
// are narrower than ours.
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
#include "algorace/judge/clean.h"

namespace algorace {

class Reader;
class Writer;

// Whose limits an input stays within.
enum class Limits { kJudge, kAlgorace };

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
  std::string opening{};  // The first case, if it could be a lone number.
};

// Says if the first case looks like a count of the others.
std::string Warning(const Answered& answered);

// format.h makes one. The problem's printers then give the text of a case and of its answer.
struct detail::Judge {
  Problem original;       // The same problem within the original judge's limits.
  size_t fastest;         // The variant that `solve` uses.
  bool takes_separators;  // Commas or semicolons between numbers.
  bool gives_many_cases;  // In one input, to a contestant's program.
  std::function<uint64_t(const Case&)> size;
  std::function<Case(Reader&)> read;

  // The loop of Solve. It starts no case once the reader is `until` bytes in, which another thread
  // may lower.
  std::function<Answered(const Problem&, size_t variant, Reader&, Writer&,
                         const std::atomic<uint64_t>& until)>
      stream;

  SolveClean solve_clean;  // Optional: a part of that loop, for the fastest variant.
  // The same job, done as a contestant would: iostreams, the baseline, and no checks.
  void (*contestant)(std::istream& input, std::ostream& output);

  // A hint if the wrong answer is a well-known mistake, or else nothing. Optional.
  std::function<std::string(const Case&, std::string_view answer)> diagnose;

  // Makes the engine's variant from an algorace::Variant. Throws Error if that is unfit.
  std::function<Problem::Variant(const std::any&)> adopt;
};

// Throws Error if the problem has none.
const detail::Judge& JudgeOf(const Problem& problem);

inline size_t Fastest(const Problem& problem) { return JudgeOf(problem).fastest; }

// Answers every case in the input, and returns a warning or nothing. Throws Refusal on bad input,
// or on a case past the variant's work cap, after writing the earlier answers.
std::string Solve(const Problem& problem, size_t variant, const Source& input,
                  const std::string& input_name, const Sink& output);

// Why `variant` refuses a case of so many steps, and which variant can answer it.
std::string OverCapCause(const Problem& problem, size_t variant, double steps);

std::string Text(const Problem& problem, std::span<const Case> cases);

// The baseline's output for these cases.
std::string RightAnswers(const Problem& problem, std::span<const Case> cases);

}  // namespace algorace
