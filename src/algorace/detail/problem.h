// A Problem is a Race with its types erased, which is what the engine, the commands and the suites
// work with. It is part of race.h, and not stable by itself.
//
//   const Case input = problem.workloads[0].generate(/*size=*/100, random);
//   const Answer answer = problem.variants[0].answer(input);
//   const std::string text = problem.show_answer(answer);
#pragma once

#include <any>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <typeinfo>
#include <vector>

#include "algorace/algorace.h"
#include "algorace/random.h"

namespace algorace::detail {

using Case = std::shared_ptr<const void>;  // One input.
using Cases = std::vector<Case>;
using Answer = std::shared_ptr<const void>;

// Recovers a Case or an Answer. Nothing checks that T is the right type.
template <class T>
const T& As(const std::shared_ptr<const void>& erased) {
  return *static_cast<const T*>(erased.get());
}

struct Judge;

// A mistake in how the race is defined. It is not blamed on a variant, even if it comes to light
// while one runs.
class Misuse : public Error {
 public:
  using Error::Error;
};

struct Tolerance {
  double relative = 0;
  double absolute = 0;
};

// The first difference between two answers: its path, such as "[3][0]", and what each has there.
struct Mismatch {
  std::string path{};
  std::string expected{};
  std::string got{};
  // Excerpts of the list or text around the difference. They are empty if it is near the start.
  std::string around_expected{};
  std::string around_got{};
};

// Runs one variant on a list of cases. Prepare makes a state for each case, and Run solves them
// all. The variant's time is that of Run alone.
class Loop {
 public:
  virtual ~Loop() = default;
  virtual void Prepare() = 0;
  virtual void Run() = 0;
};

// A variant's callables with their types erased. bind.h implements it.
class Solver {
 public:
  virtual ~Solver() = default;
  virtual Answer Solve(const Case& input) = 0;
  // The cases have to outlive the loop.
  virtual std::unique_ptr<Loop> LoopOver(std::span<const Case> cases) = 0;
};

// Variants and workloads are known by their positions in the lists.
struct Problem {
  struct Variant {
    std::string name;
    std::string summary{};
    std::string time{};   // The declared time complexity.
    std::string space{};  // The declared space complexity.
    Toolchain toolchain{};
    bool prepares = false;   // It has its own `prepare` function, whose time is worth showing.
    bool consumes = false;   // It may change its state, so every run needs a new `prepare`.
    bool yardstick = false;  // It is timed only for scale: it solves nothing, and has no `answer`.

    const std::type_info* answer_type = nullptr;
    std::function<Answer(const Case&)> answer{};
    std::function<std::unique_ptr<Loop>(std::span<const Case>)> loop{};
    std::function<double(const Case&)> steps{};  // Optional.
    std::any pointer{};                          // A pointer to it, if it is a plain function.
  };

  struct Workload {
    std::string name;
    std::string summary;
    std::function<Case(size_t size, Random& random)> generate{};
  };

  // A number that every input has beside its size, such as a graph's edges.
  struct Quantity {
    std::string name;
    std::function<double(const Case&)> of{};
  };

  struct FixedCases {
    std::string name;
    std::function<Cases()> make{};
  };

  std::string name;
  std::string summary{};
  std::string item = "item";  // The unit of work, as in "ns per item".
  std::string baseline{};
  std::vector<Variant> variants{};  // The first is the reference.
  std::vector<Workload> workloads{};
  std::vector<FixedCases> fixed{};
  std::vector<std::string> skipped_patterns{};
  std::string size_name = "n";
  std::vector<Quantity> quantities{};
  std::vector<uint64_t> sizes = {16, 256, 4096, 65536, 1048576};
  uint64_t least_size = 1;
  uint64_t most_size = UINT64_MAX;
  uint64_t judge_size = 0;  // For a contest problem, the largest size that the contest allowed.
  Tolerance tolerance{};
  std::string misuse{};  // A mistake in the race's definition, to be reported when it starts.

  const std::type_info* answer_type = nullptr;
  // Takes the input, the expected answer and the actual one. If they differ, it returns true and
  // fills in the Mismatch.
  std::function<bool(const Case&, const Answer&, const Answer&, const Tolerance&, Mismatch&)>
      differ{};
  std::function<std::string(const Case&)> show_input{};
  std::function<std::string(const Answer&)> show_answer{};
  std::function<double(const Case&)> items{};  // Optional: by default, the size.
  std::function<double(const Case&)> bytes{};  // Optional.
  std::function<Cases(const Case&)> shrink{};  // Optional.

  std::shared_ptr<const Judge> judge{};  // Optional, and unknown to the engine.
};

// The part of Race that needs no types. It is in the library, so that a race compiles quickly.
class Draft {
 public:
  explicit Draft(std::string name);
  Draft(const Draft& other);
  Draft& operator=(const Draft& other);
  ~Draft();

  // Takes ownership of `owned`.
  Problem::Variant& AddVariant(const std::string& name, Solver* owned, const Toolchain& toolchain);
  Problem::Variant& LastVariant();
  Problem::Workload& AddWorkload(const std::string& name, const std::string& summary);

  // The arguments are a vector so that code built for another standard library fails to link. It
  // would otherwise crash.
  int Main(const std::vector<char*>& arguments) const;

  Problem problem;
};

}  // namespace algorace::detail
