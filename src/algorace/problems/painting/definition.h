#pragma once

#include "algorace/judge/clean.h"
#include "algorace/judge/format.h"
#include "algorace/problems/painting/painting.h"

namespace algorace::painting {

inline constexpr Bounds kSegments = {.judge = {2, 1000}, .algorace = {1, 100'000'000}};

// race.cc
Problem Define();

// workloads.cc
Race<Street> WithWorkloads(Limits limits);

// cases.cc
std::vector<Street> SmallCases(Limits limits);
std::vector<Street> EdgeCases(Limits limits);
std::vector<Street> Smaller(const Street& street, Limits limits);
std::string Diagnose(const Street& street, std::string_view answer);

// text.cc
void Read(Reader& reader, Street& street);
void WriteInput(const Street& street, Writer& writer);
void WriteAnswer(const Kilograms& answer, Writer& writer);

// abreast.cc
CleanCases PaintAbreast(const char*& cursor, const char* end, Writer& writer);

// contestant.cc
void Contestant(std::istream& in, std::ostream& out);

}  // namespace algorace::painting
