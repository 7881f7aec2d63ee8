// Every test here runs on every variant, on every SIMD target that this CPU supports.
#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <sstream>

#include "algorace/base/simd.h"
#include "algorace/check/check.h"
#include "support.h"

namespace algorace {
namespace {

struct Subject {
  std::string problem;
  size_t variant;
  std::string target;
};

std::vector<Subject> Subjects() {
  std::vector<Subject> subjects;
  for (const Problem* problem : ContestProblems()) {
    for (size_t variant = 0; variant < problem->variants.size(); ++variant) {
      for (const std::string& target : SupportedTargets()) {
        subjects.push_back({problem->name, variant, target});
      }
    }
  }
  return subjects;
}

std::vector<uint64_t> NumbersIn(const std::string& text) {
  std::istringstream words(text);
  return {std::istream_iterator<uint64_t>(words), {}};
}

class EveryVariant : public ::testing::TestWithParam<Subject> {
 protected:
  void SetUp() override { PinTarget(GetParam().target); }
  void TearDown() override { PinTarget(SupportedTargets().front()); }

  std::string Solve(const std::string& text) const {
    std::string answers;
    algorace::Solve(problem, variant, FromString(text), "test", ToString(answers));
    return answers;
  }

  std::string Answer(const Case& input) const {
    return problem.show_answer(problem.variants[variant].answer(input));
  }

  // What has to hold between the numbers of an input and those of its answer.
  void ExpectProperties(const std::vector<uint64_t>& in, const std::vector<uint64_t>& out) const {
    uint64_t total = 0;
    if (GetParam().problem ==
        "painting") {  // No segment is painted twice, and every 1 by bucket 1.
      for (const uint64_t kilograms : out) total += kilograms;
      EXPECT_LE(total, in.size());
      EXPECT_GE(out[0], static_cast<uint64_t>(std::ranges::count(in, 1U)));
    } else if (GetParam().problem == "prizes") {  // Points are conserved.
      for (size_t i = 1; i <= in[0]; ++i) total += in[i];
      for (size_t prize = 0; prize < 5; ++prize) total -= out[prize] * in[in[0] + 1 + prize];
      EXPECT_EQ(total, out[5]);
      EXPECT_LT(out[5], in[in[0] + 1]);
    } else if (GetParam().problem == "digits") {  // The total length, and N against N - 1.
      for (const uint64_t count : out) total += count;
      for (uint64_t power = 1; power <= in[0]; power *= 10) total -= in[0] - power + 1;
      EXPECT_EQ(total, 0U);
      std::vector<uint64_t> before = NumbersIn(Solve(std::to_string(in[0] - 1)));
      for (const char digit : std::to_string(in[0])) ++before[static_cast<size_t>(digit - '0')];
      EXPECT_EQ(before, out);
    }
  }

  const Problem& problem = BuiltIn(GetParam().problem);
  size_t variant = GetParam().variant;
};

TEST_P(EveryVariant, AnswersTheSamplesAndTheNotesExamples) {
  const std::map<std::string, std::pair<std::string, std::string>> samples = {
      {"painting",
       {"7 2 9 3 7 6 7 4 8 1 5\n9 7 5 3 1\n3 1 4 2\n5 1 7 3 9 3 5 7 3 2 9 9 4 1 2 6\n",
        "2 4 0 4 0\n1 1 1 1 1\n2 1 0 0 0\n9 0 6 0 0\n"}},
      {"prizes",
       {"3\n3 10 4\n2 4 10 15 20\n4\n10 4 39 2\n3 5 10 11 12\n0\n1 2 3 4 5\n"
        "1 47 2 4 10 15 20\n2 3 19 4 6 10 15 20\n4 45 28 7 59 4 30 100 400 1000\n",
        "1 1 1 0 0\n1\n3 0 1 0 3\n0\n0 0 0 0 0\n0\n1 1 0 0 2\n1\n0 0 0 0 1\n2\n12 3 0 0 0\n1\n"}},
      {"digits",
       {"12\n0\n2023\n",
        "1 5 2 1 1 1 1 1 1 1\n0 0 0 0 0 0 0 0 0 0\n526 1613 631 603 602 602 602 602 602 602\n"}}};
  const auto& [input, answers] = samples.at(GetParam().problem);
  EXPECT_EQ(Solve(input), answers);
}

TEST_P(EveryVariant, PassesVerification) {
  // Only SIMD code differs between targets, so the others get a brief check on most.
  const std::set<size_t> voters = {kReference, FindVariant(problem, problem.baseline), variant,
                                   variant == Fastest(problem) ? variant : variant + 1};
  CheckJob job = {{voters.begin(), voters.end()}, {0}, {65}, 7};
  const std::set<std::string> simd = {"bit-parallel", "lookahead", "stripes",
                                      "carry",        "sparse",    "table"};
  job.thorough = simd.contains(problem.variants[variant].name) ||
                 GetParam().target == SupportedTargets().front();
  if (job.thorough) job.sizes = problem.sizes;
  job.most_steps = 1e5;
  Activity activity;
  const CheckResult result = Check(problem, job, activity);
  for (const Counterexample& failure : result.failures)
    ADD_FAILURE() << Describe(Locate(problem, failure, 7), {});
  EXPECT_GT(result.tallies[variant].checked, 0U);
}

TEST_P(EveryVariant, IsRightAtEveryLength) {
  Random random(3);
  for (uint64_t size = 1; size <= 260; ++size) {
    for (const size_t workload : {size_t{0}, size % problem.workloads.size()}) {
      const Case input = problem.workloads[workload].generate(size, random);
      if (problem.variants[variant].steps(input) > 1e5) continue;
      ASSERT_EQ(Answer(input), RightAnswers(problem, {&input, 1})) << problem.show_input(input);
    }
  }
}

TEST_P(EveryVariant, KeepsTheProblemsInvariants) {
  Random random(5);
  int checked = 0;
  for (const Problem::Workload& workload : problem.workloads) {
    for (const uint64_t size : problem.sizes) {
      for (int repeat = 0; repeat < 5 && (size <= 1000 || problem.item == "query"); ++repeat) {
        const Case input = workload.generate(size, random);
        if (problem.variants[variant].steps(input) > 1e6) continue;
        ExpectProperties(NumbersIn(problem.show_input(input)), NumbersIn(Answer(input)));
        ++checked;
      }
    }
  }
  EXPECT_GE(checked, 20);
}

std::string Name(const ::testing::TestParamInfo<Subject>& test) {
  const Subject& subject = test.param;
  std::string name = subject.problem + "_" +
                     BuiltIn(subject.problem).variants[subject.variant].name + "_" + subject.target;
  std::ranges::replace(name, '-', '_');
  return name;
}

INSTANTIATE_TEST_SUITE_P(Problems, EveryVariant, ::testing::ValuesIn(Subjects()), Name);

}  // namespace
}  // namespace algorace
