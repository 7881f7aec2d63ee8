#include "algorace/report/advice.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "algorace/growth/bounds.h"
#include "algorace/report/document.h"
#include "algorace/report/headline.h"

namespace algorace {
namespace {

// Whether an entrant's declared worst case may be of a higher order than the race has shown. If its
// growth was not counted, that is assumed unless no entrant declares a lower order.
bool DeclaresWorse(const RaceResult& race, const Entrant& entrant, const std::string& workload) {
  const std::optional<Declared> declared = TryDeclared(entrant.time, race.names);
  if (!declared) return !entrant.time.empty();
  const Formula& formula = declared->worst.formula;
  const Growth* growth = entrant.GrowthOn(workload);
  if (!formula.OrderInSize())
    return growth == nullptr || !FittingConstant(growth->instructions, formula);
  const Order worst = *formula.OrderInSize();
  if (growth != nullptr) return worst > NearestOrder(growth->Worst());
  return std::ranges::any_of(race.entrants, [&](const Entrant& other) {
    const std::optional<Declared> bounds = TryDeclared(other.time, race.names);
    // A formula with other variables, such as n + prizes, has no order to compare with.
    return bounds && !other.yardstick &&
           worst > bounds->usual.formula.OrderInSize().value_or(worst);
  });
}

// What speaks against the entrants that are recommended.
std::string Caveats(const RaceResult& race, const std::set<size_t>& recommended,
                    const std::string& workload) {
  std::string text;
  for (const size_t index : recommended) {
    const Entrant& entrant = race.entrants[index];
    const Growth* growth = entrant.GrowthOn(workload);
    const auto but = [&](const std::string& fault) {
      text += " But " + entrant.name + " " + fault + ".";
    };
    if (!entrant.breach.empty()) but(entrant.breach);
    if (growth != nullptr && growth->worst) but("grows faster on " + growth->worst->workload);
    // A warning's first line sums it up.
    for (const std::string& warning : entrant.warnings)
      but(std::string(absl::StripSuffix(warning.substr(0, warning.find('\n')), ".")));
    if (!DeclaresWorse(race, entrant, workload)) continue;
    absl::StrAppendFormat(&text,
                          " Note that %s declares %s, so larger or other inputs may cost it more.",
                          entrant.name, SplitSteps(entrant.time).first);
  }
  return text;
}

}  // namespace

std::string Advice(const RaceResult& race, const Sweep& sweep) {
  std::vector<std::string> choices;
  std::string crossovers;
  std::set<size_t> recommended;
  for (const Lead& lead : Leads(race, sweep)) {
    const std::string names = JoinNames(race, lead.leaders, " or ");
    if (!choices.empty()) {
      absl::StrAppendFormat(&crossovers, " The crossover to %s lies between %s and %s.", names,
                            SizeName(lead.last_behind), SizeName(lead.first));
    }
    choices.push_back(lead.first == lead.last
                          ? absl::StrCat(names, " at size ", SizeName(lead.first))
                          : absl::StrCat(names, " from size ", SizeName(lead.first), " to ",
                                         SizeName(lead.last)));
    recommended.insert(lead.leaders.begin(), lead.leaders.end());
  }
  const std::string& workload = sweep[0]->workload;
  const std::string advice = race.Survivors() == 1 && !choices.empty()
                                 ? JoinNames(race, recommended, "") + " had no rival"
                             : choices.empty() ? "no variant can be recommended"
                                               : "use " + absl::StrJoin(choices, "; ");
  return (workload.empty() ? "Here" : "On " + workload) + ", " + advice + "." + crossovers +
         DescribeDoubts(race, sweep) + Caveats(race, recommended, workload);
}

}  // namespace algorace
