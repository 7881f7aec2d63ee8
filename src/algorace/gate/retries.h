// Keeps a failure that is not HEAD's fault from deciding a verdict.
//
// BASE gets several tries, since its failure would excuse HEAD from being compared. Two sides that
// fail while they run at once may want the same file or port, so they are tried again in turn.
//
//   subject = std::make_shared<Retrying>(subject, "BM_Parse");
#pragma once

#include <string>

#include "algorace/measure/subject.h"

namespace algorace {

class Retrying : public WrappedSubject {
 public:
  Retrying(SharedSubject inner, std::string name)
      : WrappedSubject(std::move(inner)), name_(std::move(name)) {}

  // Throws Error if counting fails, since by then the subject has run without Valgrind.
  Samples Take(const Round& round) override;

 private:
  std::string name_;
  bool clashed_ = false;  // Whether HEAD failed in the last round, while it ran beside BASE.
};

}  // namespace algorace
