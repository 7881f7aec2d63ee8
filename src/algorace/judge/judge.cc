#include "algorace/judge/judge.h"

#include "absl/strings/str_format.h"
#include "algorace/judge/reader.h"
#include "algorace/judge/writer.h"

namespace algorace {

const detail::Judge& JudgeOf(const Problem& problem) {
  if (!problem.judge) throw Error(problem.name + " is no contest problem: it has no text format");
  return *problem.judge;
}

std::string Warning(const Answered& answered) {
  if (answered.cases < 2 || answered.opening != std::to_string(answered.cases - 1) + "\n")
    return "";
  return "the first line equals the number of cases after it; it was answered as a case, "
         "because this format has no count";
}

std::string Solve(const Problem& problem, size_t variant, const Source& input,
                  const std::string& input_name, const Sink& output) {
  Reader reader(input, input_name, {.separators = JudgeOf(problem).takes_separators});
  Writer writer(output);
  return Warning(JudgeOf(problem).stream(problem, variant, reader, writer, UINT64_MAX));
}

std::string OverCapCause(const Problem& problem, size_t variant, double steps) {
  return absl::StrFormat(
      "this case needs about %.1e steps of %s, past the work cap of %.0e; --variant %s can answer "
      "it",
      steps, problem.variants[variant].name, kWorkCap, problem.variants[Fastest(problem)].name);
}

std::string Text(const Problem& problem, std::span<const Case> cases) {
  std::string text;
  for (const Case& input : cases) text += problem.show_input(input);
  return text;
}

std::string RightAnswers(const Problem& problem, std::span<const Case> cases) {
  const Problem::Variant& baseline = problem.variants[FindVariant(problem, problem.baseline)];
  std::string answers;
  for (const Case& input : cases) answers += problem.show_answer(baseline.answer(input));
  return answers;
}

}  // namespace algorace
