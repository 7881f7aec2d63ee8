#pragma once

#include "algorace/core/definition.h"
#include "algorace/problems/digits/digits.h"

namespace algorace::digits {

inline constexpr Bounds kRooms = {.judge = {1, 1'000'000'000'000}, .algorace = {0, kMostRooms}};

struct Digits {
  using Input = uint64_t;
  using Answer = Counts;

  // variants.cc
  static ProblemInfo Info();
  static std::vector<Variant> Variants();
  static size_t Items(const Input& /*rooms*/) { return 1; }

  // text.cc
  static void Read(Reader& reader, Input& rooms);
  static void WriteInput(const Input& rooms, Writer& writer);
  static void WriteAnswer(const Answer& answer, Writer& writer);

  // contestant.cc
  static void Contestant(std::istream& in, std::ostream& out);

  // workloads.cc
  static std::vector<Workload<Input>> Workloads();

  // cases.cc
  static std::vector<Input> SmallCases(Limits limits);
  static std::vector<Input> EdgeCases(Limits limits);
  static std::vector<Input> Smaller(const Input& rooms, Limits limits);
};

}  // namespace algorace::digits
