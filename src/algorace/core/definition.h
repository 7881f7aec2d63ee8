// What a problem has to define, and the one place where its types are erased.
#pragma once

#include <concepts>
#include <iterator>
#include <utility>

#include "algorace/algorace.h"
#include "algorace/core/problem.h"
#include "algorace/core/random.h"
#include "algorace/judge/reader.h"
#include "algorace/judge/writer.h"

namespace algorace {

// A named kind of input. `make` gets a size that is within the limits.
template <class Input>
struct Workload {
  WorkloadInfo info;
  Input (*make)(uint64_t size, Limits limits, Random& random);
};

// Optionally, there is also Diagnose(input, answer): see Problem::Diagnose.
template <class P, class Input = typename P::Input, class Answer = typename P::Answer>
concept Definition = requires(Input& input, const Answer& answer, Limits limits, Reader& reader,
                              Writer& writer, std::istream& in, std::ostream& out) {
  { P::Info() } -> std::same_as<ProblemInfo>;
  { P::Variants() } -> std::same_as<std::vector<Variant<Input, Answer>>>;
  { P::Items(input) } -> std::same_as<size_t>;
  requires std::equality_comparable<Answer>;

  P::Read(reader, input);  // From the case's first number to the end of its last line.
  P::WriteInput(input, writer);
  P::WriteAnswer(answer, writer);
  P::Contestant(in, out);

  // The first workload is "random".
  { P::Workloads() } -> std::same_as<std::vector<Workload<Input>>>;
  // Every input up to some small size.
  { P::SmallCases(limits) } -> std::same_as<std::vector<Input>>;
  // The samples, the extremes, then other boundaries. A slow program sees only the first ones.
  { P::EdgeCases(limits) } -> std::same_as<std::vector<Input>>;
  // Strictly simpler inputs to try when shrinking, boldest first.
  { P::Smaller(input, limits) } -> std::same_as<std::vector<Input>>;
};

template <Definition P>
class Defined final : public Problem {
  using Input = typename P::Input;
  using TypedVariant = Variant<Input, typename P::Answer>;

 public:
  Defined() : makers_(P::Workloads()) {
    info_ = P::Info();
    for (const TypedVariant& variant : P::Variants()) Add(variant);
    for (const Workload<Input>& workload : makers_) workloads_.push_back(workload.info);
    baseline_ = FindVariant(info_.baseline);
    fastest_ = FindVariant(info_.fastest);
  }

  Case Generate(size_t workload, uint64_t size, Limits limits, Random& random) const override {
    return makers_[workload].make(size, limits, random);
  }
  Cases SmallCases(Limits limits) const override { return Erased(P::SmallCases(limits)); }
  Cases EdgeCases(Limits limits) const override { return Erased(P::EdgeCases(limits)); }
  Cases Smaller(const Case& input, Limits limits) const override {
    return Erased(P::Smaller(Typed(input), limits));
  }

  std::string Text(std::span<const Case> cases) const override {
    return Written([&](Writer& writer) {
      for (const Case& input : cases) P::WriteInput(Typed(input), writer);
    });
  }
  size_t Items(const Case& input) const override { return P::Items(Typed(input)); }
  double Steps(size_t variant, const Case& input) const override {
    return solvers_[variant].steps(Typed(input));
  }
  std::string Answer(size_t variant, const Case& input) const override {
    return Written(
        [&](Writer& out) { P::WriteAnswer(solvers_[variant].solve(Typed(input)), out); });
  }
  bool Agree(size_t variant, size_t other, const Case& input) const override {
    return solvers_[variant].solve(Typed(input)) == solvers_[other].solve(Typed(input));
  }

  std::string Diagnose(const Case& input, std::string_view answer) const override {
    if constexpr (requires { P::Diagnose(Typed(input), answer); }) {
      return P::Diagnose(Typed(input), answer);
    }
    return "";
  }

  void Contestant(std::istream& input, std::ostream& output) const override {
    P::Contestant(input, output);
  }

  std::function<void()> Loop(std::optional<size_t> variant, Cases cases) const override {
    std::vector<Input> inputs;
    for (Case& input : cases) inputs.push_back(std::any_cast<Input>(std::move(input)));
    auto* solve =
        variant ? solvers_[*variant].solve : +[](const Input&) { return typename P::Answer{}; };
    return [solve, inputs = std::move(inputs)] {
      for (const Input& input : inputs) {
        const auto answer = solve(input);
        asm volatile("" : : "r"(&answer) : "memory");  // Counts as a use of the answer.
      }
    };
  }

  std::shared_ptr<const Problem> With(const std::any& variant) const override {
    const auto* typed = std::any_cast<TypedVariant>(&variant);
    if (typed == nullptr) throw Error("the variant has other types than " + info_.name + " has");
    auto copy = std::make_shared<Defined>(*this);
    copy->Add(*typed);
    return copy;
  }

  std::string Stream(size_t variant, Reader& reader, const Sink& output,
                     double cap) const override {
    const TypedVariant& solver = solvers_[variant];
    Writer writer(output);
    reader.BeforeWaiting([&] { writer.Flush(); });
    Input input{};
    std::string opening;  // The first case, if it could be a lone number.
    uint64_t cases = 0;
    try {
      for (; reader.SeekNumber(); ++cases) {
        const Position start = reader.position();
        P::Read(reader, input);
        if (variant != fastest_ && solver.steps(input) > cap) {
          throw OverCap(reader.Locate(start) + OverCapCause(variant, input, cap));
        }
        P::WriteAnswer(solver.solve(input), writer);
        if (cases == 0 && P::Items(input) == 1) opening = Text(Cases{input});
      }
    } catch (...) {
      writer.Flush();
      throw;
    }
    writer.Flush();
    if (cases < 2 || opening != std::to_string(cases - 1) + "\n") return "";
    return "the first line equals the number of cases after it; it was answered as a case, "
           "because this format has no count";
  }

 private:
  static const Input& Typed(const Case& input) { return std::any_cast<const Input&>(input); }

  static Cases Erased(std::vector<Input> inputs) {
    Cases cases(std::make_move_iterator(inputs.begin()), std::make_move_iterator(inputs.end()));
    return cases;
  }

  void Add(const TypedVariant& variant) {
    if (variant.solve == nullptr || variant.steps == nullptr) {
      throw Error("a variant of " + info_.name + " needs both `solve` and `steps`");
    }
    AddInfo({variant.name, variant.summary, variant.time, variant.space});
    solvers_.push_back(variant);
  }

  std::vector<TypedVariant> solvers_;
  std::vector<Workload<Input>> makers_;
};

}  // namespace algorace
