// The commands, each with its parsed arguments. They return the exit status, or throw Error.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "algorace/algorace.h"
#include "algorace/base/metrics.h"
#include "algorace/program/stress.h"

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
  std::optional<size_t> threads;
};
int Solve(const Catalog& catalog, const SolveOptions& options);

struct GenerateOptions {
  std::string problem;
  std::optional<std::string> workload;
  std::optional<std::string> size;
  std::optional<uint64_t> cases;
  uint64_t seed = 1;
  std::optional<std::string> tests;
};
int Generate(const Catalog& catalog, const GenerateOptions& options);

// Which variants to run on what, and how.
struct Selection {
  Names problems{};
  Names variants{};
  Names workloads{};
  Names sizes{};
  uint64_t seed = 1;
  double timeout = 10;
  std::optional<std::string> target{};
  std::string invoked_as{};  // For a command that repeats a failure.
};

struct VerifyOptions : Selection {
  std::optional<std::string> tests;
  bool growth = false;
  std::optional<std::string> program;
};
int Verify(const Catalog& catalog, const VerifyOptions& options);

struct CompareOptions : Selection {
  std::optional<std::string> baseline;
  Metrics metrics;
  Names programs;
  bool full = false;
  bool text = false;
  std::optional<std::string> out;
};
int Compare(const Catalog& catalog, const CompareOptions& options);

struct RaceOptions : CompareOptions {
  Names files;
  Names toolchains;
  Names arguments;  // For the compiler.
};
int RaceFiles(const RaceOptions& options);

struct StressOptions : StressRules {
  std::optional<std::string> size;
  std::optional<std::string> out;
};
int Stress(const StressOptions& options);

struct BenchmarkOptions {
  Names sizes;
  uint64_t seed = 1;
  std::optional<std::string> target;
  std::optional<uint64_t> pool_items;
  std::optional<uint64_t> text_bytes;
  bool empty_loop = false;
};
int Benchmarks(const Catalog& catalog, const BenchmarkOptions& options);

struct ReportOptions {
  std::string file;
  std::string format = "text";
};
int Report(const ReportOptions& options);

struct GateOptions {
  std::string base;
  std::optional<std::string> head;
  std::optional<std::string> build;
  std::string suite;
  std::string filter;
  std::string shard = "1/1";
  Names thresholds;
  Metrics metrics;
  std::optional<double> budget;
  double timeout = 60;
  Names accepted;
  bool allow_inconclusive = false;
  double explain = 20;
  std::optional<std::string> out;
  std::string format = "text";
  Names arguments;
};
int Gate(const GateOptions& options);
int Bisect(const GateOptions& options);

}  // namespace algorace::cli
