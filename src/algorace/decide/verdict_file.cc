#include "algorace/decide/verdict_file.h"

#include "algorace/base/stored.h"
#include "algorace/why/profile_fields.h"

namespace algorace {

NLOHMANN_JSON_SERIALIZE_ENUM(Verdict, {{Verdict::kFailed, "failed"},
                                       {Verdict::kMissing, "missing"},
                                       {Verdict::kSkipped, "skipped"},
                                       {Verdict::kSlower, "slower"},
                                       {Verdict::kHeavier, "heavier"},
                                       {Verdict::kInconclusive, "inconclusive"},
                                       {Verdict::kFaster, "faster"},
                                       {Verdict::kLighter, "lighter"},
                                       {Verdict::kRepaired, "repaired"},
                                       {Verdict::kNew, "new"},
                                       {Verdict::kSkippedOnBoth, "skipped-on-both"},
                                       {Verdict::kUnchanged, "unchanged"}})

namespace {

struct VerdictSchema {
  static constexpr const char* kFormat = "algorace-verdict";
  static constexpr int kVersion = 1;

  // Lists the stored fields of each type, for both writing (T is const) and reading.
  template <class T>
  static void Fields(T& self, const auto& required, const auto& optional) {
    using Plain = std::remove_const_t<T>;
    if constexpr (std::is_same_v<Plain, GateResult>) {
      std::string outcome = OutcomeOf(self);  // It follows from the findings.
      required("verdict", outcome);
      required("threshold_percent", self.threshold);
      required("base", self.base);
      required("head", self.head);
      optional("base_commit", self.base_commit);
      optional("head_commit", self.head_commit);
      required("machine", self.machine);
      required("benchmarks", self.findings);
      required("warnings", self.warnings);
      required("advice", self.advice);
      optional("bisection", self.bisection);
      optional("identical", self.identical);
      optional("all_new", self.all_new);
      optional("shard", self.shard);
      optional("shards", self.shards);
      optional("shard_set", self.shard_set);
      optional("allow_inconclusive", self.allow_inconclusive);
      optional("unobserved", self.unobserved);
      optional("links", self.links);
      optional("repeat", self.repeat);
      optional("accept", self.accept);
    } else if constexpr (std::is_same_v<Plain, Commit>) {
      required("id", self.id);
      required("subject", self.subject);
      optional("modified", self.modified);
    } else if constexpr (std::is_same_v<Plain, Bisection>) {
      required("benchmark", self.followed.name);
      optional("suite", self.followed.suite);
      required("named", self.named);
      required("suspects", self.suspects);
      required("steps", self.steps);
    } else if constexpr (std::is_same_v<Plain, BisectionStep>) {
      required("commit", self.commit);
      required("against", self.against);
      required("ratio", self.ratio);
      required("note", self.note);
    } else if constexpr (std::is_same_v<Plain, Estimate>) {
      if constexpr (!std::is_const_v<T>) self = Change().ratio;  // Null may stand for infinity.
      required("value", self.value);
      required("low", self.low);
      required("high", self.high);
    } else if constexpr (std::is_same_v<Plain, Machine>) {
      required("date", self.date);
      required("cpu", self.cpu);
      required("cores", self.cores);
      required("system", self.system);
    } else if constexpr (std::is_same_v<Plain, Finding>) {
      required("name", self.name);
      optional("suite", self.suite);
      required("verdict", self.verdict);
      required("accepted", self.accepted);
      optional("accepted_by", self.accepted_by);
      required("threshold_percent", self.threshold);
      required("time", self.time);
      required("instructions", self.instructions);
      optional("allocations", self.allocations);
      optional("peak_bytes", self.peak_bytes);
      optional("real_time", self.real_time);
      optional("printed", self.printed);
      optional("value", self.value);
      optional("unit", self.unit);
      optional("higher_is_better", self.higher_is_better);
      optional("explanation", self.explanation);
      required("note", self.note);
    } else if constexpr (std::is_same_v<Plain, Change>) {
      required("verdict", self.verdict);
      required("base", self.base);
      required("head", self.head);
      required("ratio", self.ratio.value);
      required("low", self.ratio.low);
      required("high", self.ratio.high);
      required("samples", self.samples);
      required("raw", self.raw);
      optional("raw_plain", self.raw_full_length);
      optional("raw_company", self.raw_whole_suite);
      optional("raw_relinked", self.raw_relinked);
    } else if constexpr (std::is_same_v<Plain, Explanation>) {
      required("iterations", self.iterations);
      required("instructions", self.instructions);
      required("allocations", self.allocations);
      required("functions", self.functions);
      required("note", self.note);
      optional("timed_functions", self.timed_functions);
      optional("cause", self.cause);
      optional("profiles", self.profiles);
    } else if constexpr (kIsPartOfProfile<Plain>) {
      ProfileFields(self, required, optional);
    } else if constexpr (std::is_same_v<Plain, Counted>) {
      optional("name", self.name);
      required("base", self.base);
      required("head", self.head);
      optional("place", self.place);
      optional("callers", self.callers);
      optional("edited", self.edited);
    } else {
      required("base", self.base);
      required("head", self.head);
    }
  }
};

}  // namespace

std::string NameOf(Verdict verdict) { return Json(verdict); }

std::string OutcomeOf(const GateResult& result) {
  const int status = ExitStatus(result);
  return status == 0 ? "pass" : status == 1 ? "fail" : "inconclusive";
}

std::string FormatVerdict(const GateResult& result) {
  return StoredAs<VerdictSchema>::Format(result);
}

std::optional<GateResult> VerdictFrom(const nlohmann::json& json, const std::string& name) {
  if (!StoredAs<VerdictSchema>::Is(json)) return std::nullopt;
  return StoredAs<VerdictSchema>::Parse<GateResult>(json, name, [](const GateResult& result) {
    constexpr uint64_t kShardsLimit = 1 << 20;
    Require(!result.findings.empty(), "it", "has no benchmark");
    Require(result.shard <= result.shards && result.shards < kShardsLimit, "it",
            "has no such shard");
    Require(!result.bisection || (result.base_commit && result.head_commit), "it",
            "lacks a commit");
  });
}

}  // namespace algorace
