#include "algorace/os/load.h"

#include <sched.h>
#include <sys/times.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <string>
#include <thread>
#include <vector>

#include "absl/strings/str_split.h"
#include "algorace/os/process.h"

namespace algorace {
namespace {

constexpr double kLoadWindowSeconds = 0.25;

// The positions of two fields in a line of /proc/stat, such as "cpu0 11 0 7 930 2 ...".
constexpr size_t kIdleField = 4;
constexpr size_t kIoWaitField = 5;

}  // namespace

double LoadMeter::OtherCores() {
  std::this_thread::sleep_for(
      std::chrono::duration<double>(readings_.front().time + kLoadWindowSeconds - Now()));
  const Reading now = readings_.emplace_back(Read());
  while (now.time - readings_[1].time >= kLoadWindowSeconds) readings_.pop_front();
  if (now.idle_seconds == 0) return 0;  // A sandbox may not report CPU times.
  const Reading& then = readings_.front();
  const double accounted =
      now.idle_seconds - then.idle_seconds + now.own_seconds - then.own_seconds;
  return std::max(now.cores - accounted / (now.time - then.time), 0.0);
}

LoadMeter::Reading LoadMeter::Read() {
  const auto tick = 1 / static_cast<double>(sysconf(_SC_CLK_TCK));
  cpu_set_t allowed{};
  sched_getaffinity(0, sizeof allowed, &allowed);
  tms own{};
  times(&own);
  Reading reading = {.time = Now(),
                     .own_seconds = tick * static_cast<double>(own.tms_utime + own.tms_stime +
                                                               own.tms_cutime + own.tms_cstime)};
  std::ifstream accounts("/proc/stat");
  for (std::string line; std::getline(accounts, line) && line.starts_with("cpu");) {
    const std::vector<std::string> fields = absl::StrSplit(line, ' ', absl::SkipEmpty());
    constexpr size_t kPrefixSize = 3;  // The core's number follows "cpu".
    if (fields[0] == "cpu" || !CPU_ISSET(std::stoul(fields[0].substr(kPrefixSize)), &allowed))
      continue;
    ++reading.cores;
    reading.idle_seconds +=
        tick * (std::stod(fields.at(kIdleField)) + std::stod(fields.at(kIoWaitField)));
  }
  return reading;
}

}  // namespace algorace
