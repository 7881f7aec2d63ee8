// A problem with its types erased: what the commands, the checks and the suites work with.
// definition.h makes one from a problem's own types.
#pragma once

#include <any>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "algorace/algorace.h"
#include "algorace/base/bytes.h"

namespace algorace {

class Random;
class Reader;

// About ten seconds' worth of steps. A variant refuses a case that needs more.
inline constexpr double kWorkCap = 5e9;

// The first variant of every problem is its reference: the statement, written plainly.
inline constexpr size_t kReference = 0;

// Whose limits an input stays within.
enum class Limits { kJudge, kAlgorace };

struct Range {
  bool Contains(uint64_t value) const { return value - least <= most - least; }

  uint64_t least;
  uint64_t most;
};

// A quantity's range under each of the limits.
struct Bounds {
  constexpr Range operator[](Limits limits) const {
    return limits == Limits::kJudge ? judge : algorace;
  }

  Range judge;
  Range algorace;
};

struct ProblemInfo {
  std::string name;
  std::string summary;
  std::string item;      // What times are given per.
  std::string baseline;  // The textbook variant, which reaches the limits.
  std::string fastest;   // The variant that `solve` uses. It reaches the limits too.
  Bounds sizes;
  std::vector<uint64_t> quick_sizes;  // For a plain `compare`; one suits the reference.
  std::vector<uint64_t> all_sizes;    // For the suites.
  bool takes_separators;              // Commas or semicolons between numbers.
  bool judge_gives_many_cases;        // In one input.
};

struct VariantInfo {
  std::string name;
  std::string summary;
  std::string time;
  std::string space;
};

struct WorkloadInfo {
  std::string name;
  std::string summary;
};

// One input of some problem.
using Case = std::any;
using Cases = std::vector<Case>;

// Variants and workloads are known by their positions in the lists.
class Problem {
 public:
  virtual ~Problem() = default;

  const ProblemInfo& info() const { return info_; }
  const std::vector<VariantInfo>& variants() const { return variants_; }
  const std::vector<WorkloadInfo>& workloads() const { return workloads_; }

  // These throw Error with the valid names, or the valid range.
  size_t FindVariant(std::string_view name) const;
  size_t FindWorkload(std::string_view name) const;
  void CheckSize(uint64_t size, Limits limits) const;

  size_t baseline() const { return baseline_; }
  size_t fastest() const { return fastest_; }

  virtual Case Generate(size_t workload, uint64_t size, Limits limits, Random& random) const = 0;
  virtual Cases SmallCases(Limits limits) const = 0;
  virtual Cases EdgeCases(Limits limits) const = 0;
  virtual Cases Smaller(const Case& input, Limits limits) const = 0;

  virtual std::string Text(std::span<const Case> cases) const = 0;
  virtual size_t Items(const Case& input) const = 0;
  virtual double Steps(size_t variant, const Case& input) const = 0;
  virtual std::string Answer(size_t variant, const Case& input) const = 0;
  virtual bool Agree(size_t variant, size_t other, const Case& input) const = 0;

  // A hint if the wrong `answer` is a well-known mistake, or else nothing.
  virtual std::string Diagnose(const Case& input, std::string_view answer) const = 0;

  // Answers every case in the input, and returns a warning or nothing. Throws Refusal on bad
  // input, and OverCap on a case of more than `cap` steps, after writing the earlier answers.
  std::string Solve(size_t variant, const Source& input, const std::string& input_name,
                    const Sink& output, double cap = kWorkCap) const;

  // The same job, done as a contestant would: iostreams, the baseline, and no checks.
  virtual void Contestant(std::istream& input, std::ostream& output) const = 0;

  // A function that solves all the cases, to be timed. Without a variant it only walks them.
  virtual std::function<void()> Loop(std::optional<size_t> variant, Cases cases) const = 0;

  // A copy with one more variant.
  virtual std::shared_ptr<const Problem> With(const std::any& variant) const = 0;

  // Solve, with a reader of the caller's making.
  virtual std::string Stream(size_t variant, Reader& reader, const Sink& output,
                             double cap) const = 0;

 protected:
  void AddInfo(VariantInfo variant);

  // Why `variant` refuses the case, and which variant can answer it.
  std::string OverCapCause(size_t variant, const Case& input, double cap) const;

  ProblemInfo info_;
  std::vector<VariantInfo> variants_;
  std::vector<WorkloadInfo> workloads_;
  size_t baseline_ = 0;
  size_t fastest_ = 0;
};

// The part of Catalog that is not public.
struct CatalogAccess {
  static void Add(Catalog& catalog, std::shared_ptr<const Problem> problem);

  // Throws Error with the valid names. No name selects all problems.
  static std::vector<const Problem*> Select(const Catalog& catalog,
                                            const std::vector<std::string>& names = {});
  static const Problem& Find(const Catalog& catalog, std::string_view name);
};

}  // namespace algorace
