#include "algorace/base/tokens.h"
#include "algorace/judge/forms.h"
#include "algorace/judge/judge.h"
#include "algorace/judge/reader.h"
#include "algorace/judge/test_files.h"

namespace algorace {
namespace {

struct Test {
  TestFile file;
  Cases cases{};
};

std::vector<Test> Load(const Problem& problem, const std::filesystem::path& folder) {
  std::vector<Test> tests;
  for (TestFile& file : ReadTests(folder)) {
    Test& test = tests.emplace_back(Test{std::move(file)});
    Reader reader(FromString(test.file.input), test.file.path,
                  {.separators = JudgeOf(problem).takes_separators});
    while (reader.SeekNumber()) test.cases.push_back(JudgeOf(problem).read(reader));
  }
  return tests;
}

}  // namespace

Problem AsTests(const Problem& problem, const std::filesystem::path& folder) {
  Race race(problem.name, [](size_t, Random&) { return Test{}; });
  race.Cases("the tests in " + folder.string(),
             [&problem, folder] { return Load(problem, folder); });
  race.Printer([](const Test& test) { return test.file.path.string(); });
  race.Add("the answer file", [](const Test& test) { return test.file.expected; });
  for (const Problem::Variant& variant : problem.variants) {
    race.Add(variant.name, [&problem, &variant](const Test& test) {
      std::string answers;
      for (const Case& input : test.cases) answers += problem.show_answer(variant.answer(input));
      return answers;
    });
    race.Steps([&variant](const Test& test) {
      double steps = 0;
      for (const Case& input : test.cases) steps += variant.steps(input);
      return steps;
    });
  }
  Problem tests = RaceAccess::Erase(race);
  tests.workloads.clear();
  tests.show_answer = detail::As<std::string>;
  tests.differ = [](const auto& expected, const auto& got, const auto&,
                    detail::Mismatch& mismatch) {
    return TokensDiffer(detail::As<std::string>(expected), detail::As<std::string>(got), mismatch);
  };
  return tests;
}

}  // namespace algorace
