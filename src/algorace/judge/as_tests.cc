#include "algorace/base/tokens.h"
#include "algorace/judge/forms.h"
#include "algorace/judge/judge.h"
#include "algorace/judge/reader.h"
#include "algorace/subjects/command/test_files.h"

namespace algorace {
namespace {

struct LoadedTest {
  std::string path;
  std::string expected;
  Cases cases{};
};

std::vector<LoadedTest> Load(const Problem& problem, const std::vector<TestPaths>& found) {
  std::vector<LoadedTest> tests;
  for (const TestPaths& paths : found) {
    const Test test = ReadTest(paths);
    Cases& cases = tests.emplace_back(LoadedTest{paths.input, test.expected}).cases;
    Reader reader(FromString(test.input), paths.input,
                  {.separators = JudgeOf(problem).takes_separators});
    while (reader.SeekNumber()) cases.push_back(JudgeOf(problem).read(reader));
  }
  return tests;
}

}  // namespace

Problem AsTests(const Problem& problem, const std::filesystem::path& folder,
                const std::vector<std::string>& skipped) {
  Race race(problem.name, [](size_t, Random&) { return LoadedTest{}; });
  race.Cases("the tests in " + folder.string(),
             [=, &problem] { return Load(problem, FindTests(folder, skipped)); });
  race.Printer([](const LoadedTest& test) { return test.path; });
  race.Add("the answer file", [](const LoadedTest& test) { return test.expected; });
  for (const Problem::Variant& variant : problem.variants) {
    race.Add(variant.name, [&problem, &variant](const LoadedTest& test) {
      std::string answers;
      for (const Case& input : test.cases) answers += problem.show_answer(variant.answer(input));
      return answers;
    });
    race.Steps([&variant](const LoadedTest& test) {
      double steps = 0;
      for (const Case& input : test.cases) steps += variant.steps(input);
      return steps;
    });
  }
  Problem tests = RaceAccess::Erase(race);
  tests.workloads.clear();
  tests.show_answer = detail::As<std::string>;
  tests.differ = [](const auto&, const auto& expected, const auto& got, const auto&,
                    detail::Mismatch& mismatch) {
    return TokensDiffer(detail::As<std::string>(expected), detail::As<std::string>(got), mismatch);
  };
  return tests;
}

}  // namespace algorace
