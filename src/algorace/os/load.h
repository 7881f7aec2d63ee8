// Tells how much of the machine other processes are using.
//
//   LoadMeter meter;
//   Work();
//   const double free_cores = meter.cores() - meter.OtherCores();
#pragma once

#include <deque>

namespace algorace {

class Load {
 public:
  virtual ~Load() = default;

  // How many cores this process may run on.
  virtual double cores() const = 0;

  // How many of those cores other processes have recently kept busy. That is all the time in which
  // they were neither idle nor working for this process or its finished children.
  virtual double OtherCores() = 0;
};

// Reads the load from /proc/stat. Linux counts idle time in hundredths of a second, so this looks
// back at least a quarter of a second, and waits if the meter is younger than that.
class LoadMeter : public Load {
 public:
  LoadMeter() : readings_{Read()} {}

  double cores() const override { return readings_.back().cores; }
  double OtherCores() override;

 private:
  struct Reading {
    double time = 0;
    double cores = 0;
    double idle_seconds = 0;
    double own_seconds = 0;
  };

  static Reading Read();

  std::deque<Reading> readings_;
};

}  // namespace algorace
