// A Race with its types erased: what the engine, the commands and the suites work with. Part of
// race.h, and not stable by itself.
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

template <class T>
const T& As(const std::shared_ptr<const void>& erased) {
  return *static_cast<const T*>(erased.get());
}

struct Judge;

// A fault of the race itself, even if it comes to light while a variant runs.
class Misuse : public Error {
 public:
  using Error::Error;
};

struct Tolerance {
  double relative = 0;
  double absolute = 0;
};

// Where two answers first part, such as "[3][0]", and what each has there.
struct Mismatch {
  std::string path{};
  std::string expected{};
  std::string got{};
  std::string around_expected{};  // The stretch of a list or a text in which that is, if it is
  std::string around_got{};       // not at the start.
};

// One variant on some cases. Only Run is timed.
class Loop {
 public:
  virtual ~Loop() = default;
  virtual void Prepare() = 0;
  virtual void Run() = 0;
};

// A variant's callables.
class Solver {
 public:
  virtual ~Solver() = default;
  virtual Answer Solve(const Case& input) = 0;
  virtual std::unique_ptr<Loop> LoopOver(std::span<const Case> cases) = 0;  // They outlive it.
};

// Variants and workloads are known by their positions in the lists.
struct Problem {
  struct Variant {
    std::string name;
    std::string summary{};
    std::string time{};  // Declared complexity.
    std::string space{};
    Toolchain toolchain{};
    bool prepares = false;   // With a function of its own, whose time is worth showing.
    bool consumes = false;   // Every run needs a new `prepare`.
    bool yardstick = false;  // Solves nothing, and has no `answer`.

    const std::type_info* answer_type = nullptr;
    std::function<Answer(const Case&)> answer{};
    std::function<std::unique_ptr<Loop>(std::span<const Case>)> loop{};
    std::function<double(const Case&)> steps{};  // Optional.
    std::any pointer{};                          // To its function, if that is a plain one.
  };

  struct Workload {
    std::string name;
    std::string summary;
    std::function<Case(size_t size, Random& random)> generate{};
  };

  struct FixedCases {
    std::string name;
    std::function<Cases()> make{};
  };

  std::string name;
  std::string summary{};
  std::string item = "item";  // What times are given per.
  std::string baseline{};
  std::vector<Variant> variants{};  // The first is the reference.
  std::vector<Workload> workloads{};
  std::vector<FixedCases> fixed{};
  std::vector<std::string> skipped_patterns{};
  std::vector<uint64_t> sizes = {16, 256, 4096, 65536, 1048576};
  uint64_t least_size = 1;
  uint64_t most_size = UINT64_MAX;
  uint64_t judge_size = 0;  // The largest that a contest allowed, if this is a contest problem.
  Tolerance tolerance{};
  std::string misuse{};  // Found while the race was put together, and reported when it starts.

  const std::type_info* answer_type = nullptr;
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

  Problem::Variant& AddVariant(const std::string& name, Solver* owned, const Toolchain& toolchain);
  Problem::Variant& LastVariant();
  Problem::Workload& AddWorkload(const std::string& name, const std::string& summary);

  // With the arguments as a vector, code that was built for another standard library fails to link,
  // where it would otherwise crash.
  int Main(const std::vector<char*>& arguments) const;

  Problem problem;
};

}  // namespace algorace::detail
