#pragma once

#include "algorace/core/definition.h"
#include "algorace/problems/painting/painting.h"

namespace algorace::painting {

inline constexpr Bounds kSegments = {.judge = {2, 1000}, .algorace = {1, 100'000'000}};

struct Painting {
  using Input = Street;
  using Answer = Kilograms;

  // variants.cc
  static ProblemInfo Info();
  static std::vector<Variant> Variants();
  static size_t Items(const Input& street) { return street.size(); }

  // text.cc
  static void Read(Reader& reader, Input& street);
  static void WriteInput(const Input& street, Writer& writer);
  static void WriteAnswer(const Answer& answer, Writer& writer);

  // contestant.cc
  static void Contestant(std::istream& in, std::ostream& out);

  // workloads.cc
  static std::vector<Workload<Input>> Workloads();

  // cases.cc
  static std::vector<Input> SmallCases(Limits limits);
  static std::vector<Input> EdgeCases(Limits limits);
  static std::vector<Input> Smaller(const Input& street, Limits limits);
  static std::string Diagnose(const Input& street, std::string_view answer);
};

}  // namespace algorace::painting
