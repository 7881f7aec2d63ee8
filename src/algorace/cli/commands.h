// The commands, each with its parsed arguments. They return the exit status, or throw Error.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "algorace/algorace.h"

namespace algorace::cli {

using Names = std::vector<std::string>;

struct ListOptions {
  Names problems;
  std::string format = "text";
};
int List(const Catalog& catalog, const ListOptions& options);

struct SolveOptions {
  std::string problem;
  Names files;
  std::optional<std::string> variant;
};
int Solve(const Catalog& catalog, const SolveOptions& options);

struct GenerateOptions {
  std::string problem;
  std::optional<std::string> workload;
  std::optional<uint64_t> size;
  std::optional<uint64_t> cases;
  uint64_t seed = 1;
  std::optional<std::string> tests;
};
int Generate(const Catalog& catalog, const GenerateOptions& options);

struct VerifyOptions {
  Names problems;
  Names variants;
  std::optional<std::string> tests;
  bool growth = false;
  uint64_t seed = 1;
  std::optional<std::string> program;
  double timeout = 10;
};
int Verify(const Catalog& catalog, const VerifyOptions& options);

struct CompareOptions {
  Names problems;
  Names variants;
  Names workloads;
  std::vector<uint64_t> sizes;
  std::optional<std::string> baseline;
  std::string metric = "time";
  std::optional<std::string> target;
  Names programs;
  double timeout = 10;
  bool full = false;
  bool text = false;
  uint64_t seed = 1;
  std::optional<std::string> out;
};
int Compare(const Catalog& catalog, const CompareOptions& options);

struct ReportOptions {
  std::string file;
  std::string format = "text";
};
int Report(const ReportOptions& options);

struct GateOptions {
  std::string base;
  std::string head;
  std::string filter;
  std::string shard = "1/1";
  double threshold = 3;
  std::string metric = "time";
  std::optional<double> budget;
  double timeout = 60;
  Names accepted;
  bool allow_inconclusive = false;
  std::string format = "text";
  Names arguments;
};
int Gate(const GateOptions& options);

}  // namespace algorace::cli
