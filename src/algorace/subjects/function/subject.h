// The Subject for the variants of one heat. It times them in worker processes, and gives each one's
// time per item.
//
//   VariantSubject subject({{&worker, slice_a, portion_a}, {&worker, slice_b, portion_b}}, seed);
//   Round round;
//   round.order = {1, 0};
//   const Samples samples = subject.Take(round);
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "algorace/measure/subject.h"
#include "algorace/subjects/function/worker.h"

namespace algorace {

// A pool is at least this much work for the fastest variant. With a third of it, a branch
// predictor learns enough in one pass to make the next pass of a sort a tenth faster.
inline constexpr double kSampleSeconds = 3e-4;

// One entrant in one heat.
struct VariantSide {
  const Worker* worker;
  Slice whole;  // All the cases that it is timed on.
  Portion portion;
};

class VariantSubject : public Subject {
 public:
  VariantSubject(std::vector<VariantSide> sides, uint64_t seed)
      : sides_(std::move(sides)), seed_(seed) {}

  Samples Take(const Round& round) override;

  // The sides that have failed while they were timed, each with the input that it was given.
  const std::map<size_t, Counterexample>& faults() const { return faults_; }

 private:
  Samples Profile(const Round& round) const;

  std::vector<VariantSide> sides_;
  uint64_t seed_;
  std::map<size_t, Counterexample> faults_;
};

}  // namespace algorace
