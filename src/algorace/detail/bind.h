// Turns a variant's callables into a Solver, which hides their types from the engine. It is part of
// race.h, and not stable by itself.
//
//   const auto copy = [](const std::string& input) { return input; };
//   const auto reverse = [](std::string& text) { std::ranges::reverse(text); };
//   Binding<std::string, decltype(copy), decltype(reverse)> solver(copy, reverse);
//   const Answer answer = solver.Solve(std::make_shared<std::string>("abc"));  // Holds "cba".
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

#include "algorace/detail/lazy.h"
#include "algorace/detail/problem.h"
#include "algorace/detail/values.h"

namespace algorace::detail {

// Whether a lambda's call operator has, or can be instantiated with, exactly this signature. For a
// generic lambda, that tells auto, auto& and auto&& apart.
template <class Lambda, class Result, class... Arguments>
concept CanBe = requires {
  static_cast<Result (Lambda::*)(Arguments...) const>(&Lambda::operator());
};

// Whether a function only reads its first argument, the state. One that changes it cannot be called
// with a temporary, unless it takes auto&&. Testing a call with a const argument instead would be a
// hard compiler error inside a generic lambda.
template <class Solve, class State, class... Rest>
concept OnlyReads =
    !std::is_void_v<std::invoke_result_t<Solve&, State&, Rest...>> &&
    std::invocable<Solve&, State, Rest...> &&
    !(std::copy_constructible<State> && !std::is_const_v<State> &&
      CanBe<Solve, std::invoke_result_t<Solve&, State&, Rest...>, State&&, Rest...>);

// Whether a function that returns nothing takes its first argument by value, or as const.
template <class Solve, class State, class... Rest>
concept ChangesNothing = CanBe<Solve, void, State, Rest...> ||(requires(Solve solve) {
  std::function{solve};
} && std::invocable<Solve&, const State&, Rest...>);

// What `prepare` made, with the input that it was made from.
template <class Index, class Input>
struct Indexed {
  Index index;
  const Input& input;
};

// Turns `solve(index, input)` into a function of one argument, which is const if the index is only
// read. If `solve` returns nothing, the answer is the index that it leaves.
template <class Index, class Input, class Solve>
auto OnIndexed(Solve solve) {
  using Both = Indexed<Index, Input>;
  using State = std::remove_reference_t<Index>;
  if constexpr (OnlyReads<Solve, State, const Input&>) {
    return
        [use = std::move(solve)](const Both& both) mutable { return use(both.index, both.input); };
  } else if constexpr (std::is_void_v<std::invoke_result_t<Solve&, State&, const Input&>>) {
    static_assert(!ChangesNothing<Solve, State, const Input&>,
                  "algorace: this variant gives no answer. It returns nothing, and cannot change "
                  "its index; take Index& to work in place");
    return [use = std::move(solve)](Both& both) mutable -> State&& {
      use(both.index, both.input);
      return std::move(both.index);
    };
  } else {
    return [use = std::move(solve)](Both& both) mutable { return use(both.index, both.input); };
  }
}

// Every variant is a pair: `prepare` makes a state from the input, and `solve` works on that. The
// state is the input itself, a copy of it, or whatever the user's own `prepare` returns.
template <class Input, class Make, class Use>
class Binding final : public Solver {
  using Made = std::invoke_result_t<Make&, const Input&>;
  using State = std::remove_reference_t<Made>;

 public:
  // Whether `solve` may change the state, so that every call needs a freshly prepared one.
  static constexpr bool kConsumes = !OnlyReads<Use, State>;
  using Argument = std::conditional_t<kConsumes, State&, const State&>;
  using Result = std::invoke_result_t<Use&, Argument>;
  // Whether `solve` returns nothing, so that the answer is the state that it leaves.
  static constexpr bool kInPlace = std::is_void_v<Result>;
  using Plain = std::remove_cvref_t<std::conditional_t<kInPlace, State, Result>>;
  using Value = Common<Plain>;

  static_assert(!kInPlace || !ChangesNothing<Use, State>,
                "algorace: this variant gives no answer. It returns nothing, and cannot change its "
                "input; take Input& to work in place");
  static_assert(
      !std::same_as<Value, char*> && !std::same_as<Value, const char*>,
      "algorace: a char* answer may be text or a place; return a std::string_view or an index");

  Binding(Make prepare, Use solve) : prepare_(std::move(prepare)), solve_(std::move(solve)) {}

  Answer Solve(const Case& input) override {
    // The answer may point into the state, so the two live together.
    struct Kept {
      Kept(Binding& binding, const Case& given)
          : slot(binding.Prepared(given)), value(ToCommon(binding.Call(slot))) {}

      Slot slot;
      Value value;
    };
    const auto* kept = new Kept(*this, input);
    return {Answer(kept), std::addressof(kept->value)};
  }

  std::unique_ptr<Loop> LoopOver(std::span<const Case> cases) override {
    return std::unique_ptr<Loop>(new Timed(*this, cases));
  }

 private:
  struct Slot {
    Made state;
  };

  // The timed loop. It is compiled for each callable, so a lambda is inlined into it. The slots are
  // in raw storage and not in a container, since a state need not be movable.
  class Timed final : public Loop {
   public:
    Timed(Binding& binding, std::span<const Case> cases)
        : binding_(binding), cases_(cases), slots_(std::allocator<Slot>().allocate(cases.size())) {}
    Timed(const Timed&) = delete;
    Timed& operator=(const Timed&) = delete;
    ~Timed() override {
      std::destroy_n(slots_, count_);
      std::allocator<Slot>().deallocate(slots_, cases_.size());
    }

    void Prepare() override {
      std::destroy_n(slots_, std::exchange(count_, 0));
      for (; count_ < cases_.size(); ++count_)
        new (slots_ + count_) Slot(binding_.Prepared(cases_[count_]));
    }

    void Run() override {
      Binding& binding = binding_;
      for (Slot& slot : std::span(slots_, count_)) {
        ReadThrough(binding.Call(slot));
      }
    }

   private:
    Binding& binding_;
    std::span<const Case> cases_;
    Slot* slots_;
    size_t count_ = 0;
  };

  Slot Prepared(const Case& input) { return {std::invoke(prepare_, As<Input>(input))}; }

  decltype(auto) Call(Slot& slot) {
    if constexpr (kInPlace) {
      std::invoke(solve_, slot.state);
      return std::move(slot.state);
    } else {
      return std::invoke(solve_, static_cast<Argument>(slot.state));
    }
  }

  // Converts an answer to the type in which answers are compared (see CommonType in values.h).
  static Value ToCommon(auto&& answer) {
    if constexpr (std::same_as<Value, Integer>) {
      return Integer{answer};
    } else if constexpr (std::ranges::view<Plain> && !Text<Plain>) {
      Value copy;
      for (auto&& element : answer) copy.push_back(element);
      return copy;
    } else {
      return static_cast<Value>(std::forward<decltype(answer)>(answer));
    }
  }

  Make prepare_;
  Use solve_;
};

// Checks a generator's signature, and finds the type of input that it returns.
template <class Generate>
struct Generated {
  static_assert(std::invocable<Generate&, size_t, Random&>,
                "algorace: a generator takes (size_t size, algorace::Random& random)");
  using Type = std::remove_cvref_t<std::invoke_result_t<Generate&, size_t, Random&>>;
  static_assert(!std::is_void_v<Type>, "algorace: a generator returns the input");
};

// Finds the answer type of the function given to Race::Equal, which takes two answers, or the input
// and two answers. These are declared only for use in decltype.
template <class Result, class First, class Second>
std::remove_cvref_t<First> AnswerParameter(std::function<Result(First, Second)>);
template <class Result, class Input, class First, class Second>
std::remove_cvref_t<First> AnswerParameter(std::function<Result(Input, First, Second)>);

}  // namespace algorace::detail
