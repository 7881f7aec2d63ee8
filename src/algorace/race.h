// Races your own functions: checks that they agree, times them over sizes, and ranks them.
//
//   int main(int argc, char** argv) {
//     algorace::Race race("sort", [](size_t size, algorace::Random& random) {
//       std::vector<int> keys(size);
//       for (int& key : keys) key = static_cast<int>(random());
//       return keys;
//     });
//     race.Add("std", [](std::vector<int>& keys) { std::ranges::sort(keys); });
//     race.Add("radix", RadixSort);
//     return race.Main(argc, argv);
//   }
//
// Run the file with `algorace race FILE.cc`, or link it with algorace::algorace.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "algorace/algorace.h"
#include "algorace/detail/bind.h"
#include "algorace/detail/problem.h"
#include "algorace/detail/values.h"
#include "algorace/random.h"

namespace algorace {

// Every function but Main returns the race, so calls chain. Misuse that the compiler cannot see is
// reported by Main.
template <class Input>
class Race {
 public:
  // `generate(size, random)` makes the workload "random", for any size from 1. It draws all its
  // randomness from `random`, so that an input can be made again.
  template <class Generate>
  Race(std::string name, Generate generate, const std::string& summary = "")
      : draft_(std::move(name)) {
    Workload("random", std::move(generate), summary);
    draft_.problem.show_input = [](const auto& input) {
      return detail::Show(detail::As<Input>(input), 800);
    };
    // Such an input has no more to it at a larger size.
    if constexpr (std::is_trivially_copyable_v<Input>) Per("call", [](const Input&) { return 1; });
  }

  // Adds a variant, which is any callable of one of these forms:
  //
  //   Answer solve(const Input&)
  //   void solve(Input&)      works in place, and the answer is what it leaves
  //   Answer solve(Input&)    may spoil its input
  //
  // The last two get a fresh copy, made outside the timing. The first variant is the reference,
  // whose answers are taken as right. All variants answer in the same type, except that integers
  // may differ in width and sign, and floating-point numbers in width.
  template <class Solve>
  Race& Add(const std::string& name, Solve solve) {
    static_assert(std::invocable<Solve&, Input&>,
                  "algorace: a variant takes the type that the generator returns");
    if constexpr (detail::OnlyReads<Solve, Input>) {
      Enter(name, Borrow(), std::move(solve));
    } else {
      static_assert(std::copy_constructible<Input>,
                    "algorace: a variant that changes its input needs an input that can be copied");
      Enter(name, Copy(), std::move(solve));
    }
    if constexpr (std::is_pointer_v<Solve>) draft_.problem.variants.back().pointer = solve;
    return *this;
  }

  // Adds a variant whose `prepare(const Input&)` builds an index, say, outside the timing. `solve`
  // takes the index in place of the input, or takes the index and then a const Input&. If it takes
  // an Index&, as to insert into a table, each call gets a fresh one, and if it then returns
  // nothing, the answer is the index that it leaves. The time to prepare is shown apart.
  template <class Prepare, class Solve>
  Race& Add(const std::string& name, Prepare prepare, Solve solve) {
    static_assert(std::invocable<Prepare&, const Input&>, "algorace: prepare takes (const Input&)");
    using Index = std::invoke_result_t<Prepare&, const Input&>;
    static_assert(!std::is_void_v<Index>, "algorace: prepare returns what solve works on");
    if constexpr (std::invocable<Solve&, Index&>) {
      Enter(name, std::move(prepare), std::move(solve));
    } else if constexpr (std::invocable<Solve&, Index&, const Input&>) {
      Enter(
          name,
          [make = std::move(prepare)](const Input& input) mutable {
            return detail::Indexed<Index, Input>{make(input), input};
          },
          detail::OnIndexed<Index, Input>(std::move(solve)));
    } else {
      static_assert(
          std::invocable<Solve&, Index&>,
          "algorace: solve takes what prepare returns, and perhaps a const Input& after it");
    }
    draft_.problem.variants.back().prepares = true;
    return *this;
  }

  // Adds another kind of input. `--workload` and `--full` race it. Otherwise it is only checked, up
  // to about size 1000.
  template <class Generate>
  Race& Workload(const std::string& name, Generate generate, const std::string& summary = "") {
    static_assert(std::convertible_to<typename detail::Generated<Generate>::Type, Input>,
                  "algorace: every workload makes the same type of input");
    draft_.AddWorkload(name, summary).generate =
        [make = std::shared_ptr<Generate>(new Generate(std::move(generate)))](
            size_t size, Random& random) { return detail::Case(new Input((*make)(size, random))); };
    return *this;
  }

  // Replaces the sizes that are raced by default: 16, 256, 4096, 65536 and 1048576.
  Race& Sizes(std::vector<uint64_t> sizes) { return Set(draft_.problem.sizes, std::move(sizes)); }

  // The sizes that the generators can make, if that is not every size from 1.
  Race& SizeLimits(uint64_t least, uint64_t most) {
    std::erase_if(draft_.problem.sizes, [&](uint64_t size) { return size < least || size > most; });
    return Set(draft_.problem.least_size, least).Set(draft_.problem.most_size, most);
  }

  // Leaves a pattern out of the checks, because its inputs break a precondition that random ones
  // keep. The name is one such as "least", or "random:least" for one workload alone, or "all".
  Race& SkipPattern(std::string name) {
    draft_.problem.skipped_patterns.push_back(std::move(name));
    return *this;
  }

  // Gives speed-ups over this variant, instead of the first.
  Race& Baseline(std::string name) { return Set(draft_.problem.baseline, std::move(name)); }

  // Lets floating-point numbers in the answers differ by this share of the larger one, or by an
  // absolute amount, which answers near zero need.
  Race& Tolerance(double relative, double absolute = 0) {
    return Set(draft_.problem.tolerance, {relative, absolute});
  }

  // Compares answers with `bool equal(const Answer&, const Answer&)`, where several are right. It
  // may take a const Input& before them, as it must to tell that two indices hold equal keys.
  template <class Equals>
  Race& Equal(Equals equal) {
    static_assert(
        requires { detail::AnswerParameter(std::function{equal}); },
        "algorace: Equal takes a function of two answers, or of the input and two answers, with "
        "their types spelt out");
    using Given = decltype(detail::AnswerParameter(std::function{equal}));
    using Value = detail::Common<Given>;
    using Passed = std::conditional_t<std::same_as<Given, Value>, const Given&, Given>;
    draft_.problem.answer_type = &typeid(Value);
    draft_.problem.differ = [equal]([[maybe_unused]] const auto& input, const auto& one,
                                    const auto& other, const auto&, auto&) mutable {
      const auto answer = [](const detail::Answer& erased) -> Passed {
        return static_cast<Passed>(detail::As<Value>(erased));
      };
      if constexpr (std::invocable<Equals&, Passed, Passed>) {
        return !equal(answer(one), answer(other));
      } else {
        return !equal(detail::As<Input>(input), answer(one), answer(other));
      }
    };
    return *this;
  }

  // Checks the inputs in the vector that `make()` returns, such as edge cases. They are not timed.
  Race& Cases(std::string name, std::function<std::vector<Input>()> make) {
    draft_.problem.fixed.push_back(
        {std::move(name), [make = std::move(make)] { return Erase(make()); }});
    return *this;
  }

  // Makes counterexamples smaller: `shrink(input)` returns strictly simpler inputs that are still
  // valid, boldest first.
  Race& Shrinker(std::function<std::vector<Input>(const Input&)> shrink) {
    return Set(draft_.problem.shrink,
               [smaller = Erased(std::move(shrink))](const detail::Case& input) {
                 return Erase(smaller(input));
               });
  }

  // Prints inputs with `print`. Numbers, strings, ranges, tuples, plain structs and whatever has
  // an operator<< need none.
  Race& Printer(std::function<std::string(const Input&)> print) {
    return Set(draft_.problem.show_input, Erased(std::move(print)));
  }

  // Gives times per `item`, of which an input has `count(input)`. By default that is its size.
  Race& Per(std::string item, std::function<double(const Input&)> count) {
    return Set(draft_.problem.item, std::move(item))
        .Set(draft_.problem.items, Erased(std::move(count)));
  }

  // Names the size, which is n by default, and any other number of an input. A complexity may then
  // be a formula over those names:
  //
  //   race.SizeName("V").Quantity("E", [](const Graph& graph) { return graph.edges.size(); });
  //   race.Add("heap", Heap).Complexity("O((V + E) log V)");
  //
  // A name has only letters and underscores.
  Race& SizeName(std::string name) { return Set(draft_.problem.size_name, std::move(name)); }
  Race& Quantity(std::string name, std::function<double(const Input&)> of) {
    draft_.problem.quantities.push_back({std::move(name), Erased(std::move(of))});
    return *this;
  }

  // Says in one line what the problem is.
  Race& About(std::string summary) { return Set(draft_.problem.summary, std::move(summary)); }

  // These three describe the variant that was added last: its idea in one line, its complexity in
  // words, and its work on an input, in steps of a nanosecond or two. Steps spare a variant the
  // inputs that would take too long, and `verify --growth` holds it to them.
  Race& Idea(std::string summary) { return Set(draft_.LastVariant().summary, std::move(summary)); }
  Race& Complexity(std::string time, std::string space = "") {
    return Set(draft_.LastVariant().time, std::move(time))
        .Set(draft_.LastVariant().space, std::move(space));
  }
  Race& Steps(std::function<double(const Input&)> steps) {
    return Set(draft_.LastVariant().steps, Erased(std::move(steps)));
  }

  // Runs `compare`, or the command that the arguments name: `verify`, `list` or `report`. Given a
  // --benchmark_* flag, it is an ordinary Google Benchmark executable. Returns the exit status.
  //
  // Variants run in workers: this executable started again, with the same arguments, until it
  // reaches this call.
  int Main(int argc, char** argv) const { return draft_.Main({argv, argv + argc}); }

 private:
  friend struct RaceAccess;

  // A number is as cheap to keep as its address, and then lies beside the next one.
  struct Borrow {
    using Borrowed = std::conditional_t<std::is_arithmetic_v<Input>, Input, const Input&>;
    Borrowed operator()(const Input& input) const { return input; }
  };
  struct Copy {
    Input operator()(const Input& input) const { return input; }
  };

  template <class Prepare, class Solve>
  [[gnu::cold]] void Enter(const std::string& name, Prepare prepare, Solve solve) {
    using Binding = detail::Binding<Input, Prepare, Solve>;
    auto& variant = draft_.AddVariant(name, new Binding(std::move(prepare), std::move(solve)),
                                      detail::ThisToolchain());
    variant.consumes = Binding::kConsumes;
    variant.answer_type = &typeid(typename Binding::Value);
    if (draft_.problem.variants.size() == 1) AnswerIn<typename Binding::Value>();
  }

  template <class Value>
  void AnswerIn() {
    draft_.problem.show_answer = [](const auto& answer) {
      return detail::Show(detail::As<Value>(answer), 300);
    };
    if (draft_.problem.differ) return;
    draft_.problem.answer_type = &typeid(Value);
    draft_.problem.differ = [](const auto& /*input*/, const auto& expected, const auto& got,
                               const auto& tolerance, auto& mismatch) {
      return detail::Compare(detail::As<Value>(expected), detail::As<Value>(got), tolerance,
                             mismatch);
    };
  }

  template <class T>
  Race& Set(T& field, std::type_identity_t<T> value) {
    field = std::move(value);
    return *this;
  }

  template <class Result>
  static std::function<Result(const detail::Case&)> Erased(
      std::function<Result(const Input&)> typed) {
    return [call = std::move(typed)](const auto& input) { return call(detail::As<Input>(input)); };
  }

  static detail::Cases Erase(std::vector<Input> inputs) {
    detail::Cases cases;
    cases.reserve(inputs.size());
    for (auto&& input : inputs) cases.push_back(std::make_shared<const Input>(std::move(input)));
    return cases;
  }

  detail::Draft draft_;
};

template <class Generate, class... Summary>
Race(std::string, Generate, Summary...) -> Race<typename detail::Generated<Generate>::Type>;

}  // namespace algorace
