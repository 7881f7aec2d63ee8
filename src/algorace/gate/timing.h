// Times one benchmark in pairs until it is decided.
//
// Short pairs give the interval, since they are cheap. But they miss a cost that comes now and
// then, and they stress a slow start. So their verdict stands only once the mean of some pairs of
// plain length agrees, which is mostly one pair. If it never does, the plain pairs decide alone.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "algorace/gate/verdict.h"

namespace algorace {

class Timing {
 public:
  // Adds a pair of runs that each last so many seconds.
  using Source = std::function<void(double seconds, Paired& pairs)>;

  explicit Timing(const Stakes& stakes);

  // Takes pairs up to the next look that could pass. What `source` throws ends that early.
  void Advance(const Source& source);

  // Whether more pairs could still decide it.
  bool open() const;

  // How long Advance may take, if a run costs `overhead` beyond its own length.
  double SecondsAhead(double overhead) const;

  // Sets the finding's time, if there is any pair.
  void Report(Finding& finding) const;

 private:
  Change Look(const Paired& pairs, std::string* note = nullptr) const;
  size_t NextLook(size_t pairs) const;
  bool PlainAgrees() const;

  Stakes stakes_;  // Its error rate is for one test.
  Paired short_;
  Paired plain_;
  Verdict by_short_ = Verdict::kInconclusive;  // At the last look.
  Verdict by_plain_ = Verdict::kInconclusive;
};

}  // namespace algorace
