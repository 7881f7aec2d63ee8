// Makes a contest problem from a Race and its text format. Each problems/*/race.cc has a full
// Format.
//
//   const Format<Street, Kilograms> format = {.read = Read, .write_input = WriteInput, ...};
//   const Problem problem = WithJudge(MakeRace, format);
#pragma once

#include <memory>
#include <string>

#include "algorace/judge/judge.h"
#include "algorace/judge/reader.h"
#include "algorace/judge/writer.h"

namespace algorace {

template <class Input, class Answer>
struct Format {
  // Reads one case, from its first number to the end of its last line.
  void (*read)(Reader&, Input&);
  void (*write_input)(const Input&, Writer&);
  void (*write_answer)(const Answer&, Writer&);
  uint64_t (*size)(const Input&);  // In the unit that the workloads are asked for.

  // detail::Judge describes the members below. `fastest` is the name of a variant.
  std::string fastest;
  bool takes_separators;
  bool gives_many_cases;
  void (*contestant)(std::istream&, std::ostream&);
  std::string (*diagnose)(const Input&, std::string_view answer) = nullptr;
  // An optional fast path that does the work of `read`, the fastest variant and `write_answer`.
  SolveClean solve_clean = nullptr;
};

// The loop of `solve`: reads, solves and writes one case after another. It is a template so that
// the loop works on the problem's own types. See Judge::stream for `until`.
template <class Input, class Answer>
Answered Stream(const Format<Input, Answer>& format, const Problem& problem, size_t variant,
                Reader& reader, Writer& writer, const std::atomic<uint64_t>& until) {
  const Problem::Variant& solver = problem.variants[variant];
  const auto solve = std::any_cast<Answer (*)(const Input&)>(solver.pointer);
  const bool capped = variant != Fastest(problem);
  reader.BeforeWaiting([&] { writer.Flush(); });
  Input input{};
  const Case view(Case(), &input);
  std::string opening;
  uint64_t cases = 0;
  try {
    for (; reader.Offset() < until.load(std::memory_order_relaxed) && reader.SeekNumber();
         ++cases) {
      if (cases > 0 && !capped && format.solve_clean != nullptr) {
        cases += reader.TakeCleanCases(format.solve_clean, writer);
        if (!reader.SeekNumber()) break;
      }
      const Position start = reader.position();
      format.read(reader, input);
      if (capped && solver.steps(view) > kWorkCap) {
        throw InputError(reader.Locate(start) + OverCapCause(problem, variant, solver.steps(view)));
      }
      format.write_answer(solve(input), writer);
      if (cases == 0 && problem.items(view) <= 1) opening = problem.show_input(view);
    }
  } catch (...) {
    writer.Flush();
    throw;
  }
  writer.Flush();
  return {cases, opening};
}

// `make_race` is called once for each value of Limits. Its variants must be plain functions that
// declare their steps, and its first workload must be "random". It must have two lists of fixed
// cases. "edge" begins with the samples and the extremes, since a slow program sees only the first
// ones. "small" has all inputs up to some size.
template <class Input, class Answer>
Problem WithJudge(Race<Input> (*make_race)(Limits), const Format<Input, Answer>& format) {
  const auto make = [&](Limits limits) {
    Problem problem = RaceAccess::Erase(make_race(limits));
    problem.show_input = [write = format.write_input](const Case& input) {
      return Written([&](Writer& writer) { write(detail::As<Input>(input), writer); });
    };
    problem.show_answer = [write = format.write_answer](const detail::Answer& answer) {
      return Written([&](Writer& writer) { write(detail::As<Answer>(answer), writer); });
    };
    return problem;
  };
  Problem problem = make(Limits::kAlgorace);
  problem.judge = std::make_shared<detail::Judge>(detail::Judge{
      .original = make(Limits::kJudge),
      .fastest = FindVariant(problem, format.fastest),
      .takes_separators = format.takes_separators,
      .gives_many_cases = format.gives_many_cases,
      .size = [size = format.size](const Case& input) { return size(detail::As<Input>(input)); },
      .read =
          [read = format.read](Reader& reader) {
            const auto input = std::make_shared<Input>();
            read(reader, *input);
            return input;
          },
      .stream = [format](auto&&... arguments) { return Stream(format, arguments...); },
      .contestant = format.contestant,
      .diagnose =
          [diagnose = format.diagnose](const Case& input, std::string_view answer) {
            return diagnose != nullptr ? diagnose(detail::As<Input>(input), answer) : "";
          },
      .adopt =
          [](const std::any& erased) {
            const auto* given = std::any_cast<Variant<Input, Answer>>(&erased);
            if (given == nullptr) throw Error("it has other types than the problem has");
            if (!given->solve || !given->steps) throw Error("it needs both `solve` and `steps`");
            Race<Input> race("", [](size_t, Random&) { return Input{}; });
            race.Add(given->name, given->solve).Idea(given->summary);
            race.Complexity(given->time, given->space).Steps(given->steps);
            return RaceAccess::Erase(race).variants[0];
          }});
  problem.judge_size = problem.judge->original.most_size;
  return problem;
}

}  // namespace algorace
