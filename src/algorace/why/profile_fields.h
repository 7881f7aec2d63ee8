// How profiles and causes are stored. results.json and verdict.json share this part of their
// schemas; see base/stored.h.
//
//   if constexpr (kIsPartOfProfile<Plain>) ProfileFields(self, required, optional);
#pragma once

#include <nlohmann/json.hpp>
#include <type_traits>

#include "algorace/why/profile.h"

namespace algorace {

NLOHMANN_JSON_SERIALIZE_ENUM(Cause, {{Cause::kUnclear, "unclear"},
                                     {Cause::kInstructions, "instructions"},
                                     {Cause::kScalar, "scalar"},
                                     {Cause::kAllocation, "allocation"},
                                     {Cause::kBranches, "branches"},
                                     {Cause::kCache, "cache"},
                                     {Cause::kLatency, "latency"},
                                     {Cause::kSystem, "system"},
                                     {Cause::kWaiting, "waiting"}})

inline std::string NameOf(Cause cause) { return nlohmann::json(cause); }

template <class T>
inline constexpr bool kIsPartOfProfile =
    std::is_same_v<T, Profile> || std::is_same_v<T, SimulatedCounts> ||
    std::is_same_v<T, TimeShares> || std::is_same_v<T, HotLoop> || std::is_same_v<T, HotSpot>;

template <class T>
void ProfileFields(T& self, const auto& required, const auto& optional) {
  using Plain = std::remove_const_t<T>;
  if constexpr (std::is_same_v<Plain, Profile>) {
    optional("counts", self.counts);
    optional("shares", self.shares);
    optional("parallel", self.parallel);
    required("by_time", self.by_time);
    optional("lines", self.lines);
    optional("loop", self.loop);
    optional("missing", self.missing);
  } else if constexpr (std::is_same_v<Plain, SimulatedCounts>) {
    required("instructions", self.instructions);
    required("branch_misses", self.branch_misses);
    required("cache_misses", self.cache_misses);
    required("outer_cache_misses", self.outer_cache_misses);
    required("allocations", self.allocations);
  } else if constexpr (std::is_same_v<Plain, TimeShares>) {
    required("allocation", self.allocation);
    required("system", self.system);
    required("waiting", self.waiting);
  } else if constexpr (std::is_same_v<Plain, HotLoop>) {
    required("function", self.function);
    required("share", self.share);
    required("loops", self.loops);
    required("own", self.own);
    required("vector_bits", self.vector_bits);
    optional("access_bits", self.access_bits);
    optional("source", self.source);
    optional("assembly", self.assembly);
  } else {
    required("place", self.place);
    optional("text", self.text);
    optional("share", self.share);
  }
}

}  // namespace algorace
