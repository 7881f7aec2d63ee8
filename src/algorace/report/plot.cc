#include "algorace/report/plot.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "algorace/base/quote.h"
#include "algorace/report/document.h"

namespace algorace {
namespace {

constexpr double kWidth = 420;

// Okabe and Ito's palette for colour-blind readers, without its black.
constexpr std::array kColours = {"#E69F00", "#56B4E9", "#009E73", "#D55E00",
                                 "#CC79A7", "#0072B2", "#C9BC1F", "#888888"};
constexpr std::array kMarkers = {"m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", "m-4-4h8v8h-8z",
                                 "m0-5l5 9h-10z", "m0-5l5 5l-5 5l-5-5z", "m0 5l5-9h-10z"};

const char* Colour(size_t variant) { return kColours[variant % kColours.size()]; }

// A logarithmic axis. After Fit, it spans the included values with a small margin, and at least a
// factor of two.
struct LogAxis {
  void Include(double value) {
    low = std::min(low, std::log10(value));
    high = std::max(high, std::log10(value));
  }

  void Fit() {
    constexpr double kMarginShare = 0.04;
    constexpr double kLeastDecades = 0.31;  // Just over log10(2).
    const double margin = std::max(kMarginShare * (high - low), (kLeastDecades - (high - low)) / 2);
    low -= margin;
    high += margin;
  }

  // The value's position in pixels, which may lie outside the axis.
  double At(double value) const {
    return from + (to - from) * (std::log10(value) - low) / (high - low);
  }

  std::vector<double> Ticks() const {
    // The more decades the axis spans, the fewer ticks each one gets.
    constexpr double kMostDecadesWithMinorTicks = 2.4;
    constexpr double kMostLabelledDecades = 7;
    const double decades = high - low;
    const std::vector<double> steps = decades < 1 ? std::vector{1.0, 1.5, 2.0, 3.0, 5.0, 7.0}
                                      : decades < kMostDecadesWithMinorTicks
                                          ? std::vector{1.0, 2.0, 5.0}
                                          : std::vector{1.0};
    const double stride = std::ceil(decades / kMostLabelledDecades);
    std::vector<double> ticks;
    for (double power = std::floor(low / stride) * stride; power <= high; power += stride) {
      for (const double step : steps) {
        const double place = power + std::log10(step);
        if (place >= low && place <= high) ticks.push_back(step * std::pow(10.0, power));
      }
    }
    return ticks;
  }

  // The positions of the two ends, in pixels.
  double from;
  double to;
  // The base-10 logarithms of the values at the ends. They start beyond the range of a double, so
  // that the first value sets both.
  double low = 400;
  double high = -400;
};

// 0.5, 200, 10⁶ or 2·10⁶.
std::string TickName(double tick) {
  constexpr double kLeastPlainTick = 0.001;
  constexpr double kPlainTickLimit = 9999;
  constexpr double kRoundingSlack = 1e-9;
  if (tick >= kLeastPlainTick && tick < kPlainTickLimit) return absl::StrCat(tick);
  const double power = std::floor(std::log10(tick) + kRoundingSlack);
  const std::string step = absl::StrCat(tick / std::pow(10.0, power));
  constexpr std::array kRaised = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  std::string name = step == "1" ? "10" : step + "·10";
  for (const char c : absl::StrCat(power))
    name += c == '-' ? "⁻" : kRaised[static_cast<size_t>(c - '0')];
  return name;
}

// These are rough sizes in pixels, for a wide sans-serif font.
constexpr double kCharacterWidth = 7.8;
constexpr double kLineHeight = 17;

// Names often differ only at their ends, so a long one is wrapped and not cut.
std::vector<std::string> Wrapped(const std::string& text, double width) {
  const auto most = static_cast<size_t>(width / kCharacterWidth);
  const std::string printable = Printable(text);
  std::vector<std::string> lines;
  for (std::string_view rest = printable; !rest.empty(); rest.remove_prefix(lines.back().size())) {
    size_t end = 0;
    for (size_t count = 0; count < most && end < rest.size(); ++count)
      end += CharacterSize(rest.substr(end));
    const size_t gap = rest.substr(0, end).find_last_of(" /,_-");
    const bool at_gap = end < rest.size() && gap != std::string_view::npos && gap > end / 2;
    lines.emplace_back(rest.substr(0, at_gap ? gap + 1 : end));
  }
  return lines;
}

class Canvas {
 public:
  void Text(double x, double y, const std::string& text, const char* anchor = "start") {
    absl::StrAppendFormat(&body_, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">%s</text>\n", x,
                          y, anchor, EscapeXml(text));
  }

  // Draws wrapped text from the baseline `y` down, and returns the baseline of the last line.
  double Label(double x, double y, const std::string& text, double width) {
    y -= kLineHeight;
    for (const std::string& line : Wrapped(text, width)) Text(x, y += kLineHeight, line);
    return y;
  }

  void Line(double x1, double y1, double x2, double y2, const char* colour, double width) {
    absl::StrAppendFormat(&body_,
                          "<path d=\"M%.1f %.1fL%.1f %.1f\" stroke=\"%s\" stroke-width=\"%g\"/>\n",
                          x1, y1, x2, y2, colour, width);
  }

  void Grid(double x1, double y1, double x2, double y2) { Line(x1, y1, x2, y2, "#8885", 1); }

  void Marker(double x, double y, size_t variant) {
    absl::StrAppendFormat(&body_, "<path d=\"M%.1f %.1f%s\" fill=\"%s\"/>\n", x, y,
                          kMarkers[variant % kMarkers.size()], Colour(variant));
  }

  // An interval, with a cap at each end.
  void Whisker(double x1, double y1, double x2, double y2) {
    const double across = y1 != y2 ? 3 : 0;
    Line(x1, y1, x2, y2, "currentColor", 1);
    Line(x1 - across, y1 - (3 - across), x1 + across, y1 + (3 - across), "currentColor", 1);
    Line(x2 - across, y2 - (3 - across), x2 + across, y2 + (3 - across), "currentColor", 1);
  }

  // The picture moves down for each further line of its title.
  std::string Finish(const std::string& title, double height) const {
    Canvas heading;
    const double shift = heading.Label(4, 16, title, kWidth - 30) - 16;
    return absl::StrFormat(
        R"svg(<svg xmlns="http://www.w3.org/2000/svg" class="plot" role="img" viewBox="0 0 %1$g %2$g" width="%1$g" height="%2$g" font-family="system-ui, sans-serif" font-size="13" fill="currentColor">
<title>%3$s</title>
<style>.plot{color:#1f2328;background:#fff}@media(prefers-color-scheme:dark){.plot{color:#e6edf3;background:#0d1117}}</style>
<g font-weight="600">%4$s</g>
<g transform="translate(0 %5$g)">
%6$s</g></svg>
)svg",
        kWidth, height + shift, EscapeXml(title), heading.body_, shift, body_);
  }

 private:
  std::string body_;
};

struct Point {
  double size;
  Estimate cost;
};

// Extends the axis to a heat's costs, from the lowest up. It stops at the first that is far behind
// both the best and the one before it, but always includes two.
void IncludeContenders(std::vector<double> costs, LogAxis& axis) {
  constexpr double kFarBehindBest = 30;
  constexpr double kFarBehindPrevious = 10;
  std::ranges::sort(costs);
  for (size_t i = 0; i < costs.size(); ++i) {
    if (i > 1 && costs[i] > kFarBehindBest * costs[0] &&
        costs[i] > kFarBehindPrevious * costs[i - 1])
      return;
    axis.Include(costs[i]);
  }
}

// Returns whether a point was off the scale.
bool DrawLine(const std::vector<Point>& points, size_t variant, const LogAxis& x, const LogAxis& y,
              Canvas& canvas) {
  const auto inside = [&](double value) { return std::clamp(y.At(value), y.to, y.from); };
  bool off = false;
  for (size_t i = 0; i < points.size(); ++i) {
    const auto& [size, cost] = points[i];
    const Point& before = points[i > 0 ? i - 1 : 0];
    // The x coordinate of one end of the segment, after clipping it at the top of the plot.
    const auto at = [&](const Point& point) {
      const double rise = y.At(points[i].cost.value) - y.At(before.cost.value);
      const double cut = inside(point.cost.value) - y.At(point.cost.value);
      return x.At(point.size) +
             (cut == 0 ? 0 : cut / rise * (x.At(points[i].size) - x.At(before.size)));
    };
    if (y.At(cost.value) >= y.to || y.At(before.cost.value) >= y.to) {
      canvas.Line(at(before), inside(before.cost.value), at(points[i]), inside(cost.value),
                  Colour(variant), 2);
    }
    if (y.At(cost.value) < y.to) {
      off = true;
      canvas.Marker(x.At(size), y.to - 7, variant);
    } else {
      canvas.Marker(x.At(size), y.At(cost.value), variant);
      if (inside(cost.low) - inside(cost.high) > 6)
        canvas.Whisker(x.At(size), inside(cost.low), x.At(size), inside(cost.high));
    }
  }
  return off;
}

std::string TimeName(double nanoseconds) {
  if (nanoseconds < 1) return TickName(nanoseconds) + " ns";
  return absl::StrReplaceAll(Duration(nanoseconds), {{".00 ", " "}, {".0 ", " "}, {".50 ", ".5 "}});
}

std::string Topic(const RaceResult& race, const Heat& heat) {
  return race.name + (heat.workload.empty() ? "" : ", " + heat.workload);
}

// The point of an entrant's line at which its data outgrows a cache.
struct CacheMark {
  size_t entrant;
  size_t level;
  double size;
  double cost;
};

// Finds those points by interpolating on the log-log plot, between the sizes that were raced.
std::vector<CacheMark> CacheMarks(const RaceResult& race, const Sweep& sweep) {
  std::vector<CacheMark> marks;
  for (size_t step = 1; step < sweep.size(); ++step) {
    for (size_t entrant = 0; entrant < race.entrants.size(); ++entrant) {
      const Side& from = sweep[step - 1]->table[entrant];
      const Side& to = sweep[step]->table[entrant];
      const double least = from.MedianOf(Metric::kDataBytes).value_or(0);
      const double most = to.MedianOf(Metric::kDataBytes).value_or(0);
      if (least == 0 || from.Of(Metric::kTime).empty() || to.Of(Metric::kTime).empty()) continue;
      for (size_t level = 1; level <= race.cache_bytes.size(); ++level) {
        const auto cache = static_cast<double>(race.cache_bytes[level - 1]);
        if (cache < least || cache >= most) continue;
        const double along = std::log(cache / least) / std::log(most / least);
        const auto between = [&](double first, double second) {
          return first * std::pow(second / first, along);
        };
        marks.push_back({entrant, level,
                         between(std::max(1.0, static_cast<double>(sweep[step - 1]->size)),
                                 static_cast<double>(sweep[step]->size)),
                         between(*from.MedianOf(Metric::kTime), *to.MedianOf(Metric::kTime))});
      }
    }
  }
  return marks;
}

// Draws each as a stroke across the line. One that is near a label of the same cache gets no other.
void DrawCacheMarks(const std::vector<CacheMark>& marks, const LogAxis& x, const LogAxis& y,
                    Canvas& canvas) {
  constexpr double kHalfStroke = 8;
  constexpr double kLabelReach = 24;
  std::vector<CacheMark> labelled;
  for (const CacheMark& mark : marks) {
    const double across = x.At(mark.size);
    const double down = y.At(mark.cost);
    if (down < y.to) continue;
    canvas.Line(across, down - kHalfStroke, across, down + kHalfStroke, Colour(mark.entrant), 2);
    const auto is_near = [&](const CacheMark& other) {
      return other.level == mark.level &&
             std::hypot(x.At(other.size) - across, y.At(other.cost) - down) < kLabelReach;
    };
    if (std::ranges::any_of(labelled, is_near)) continue;
    labelled.push_back(mark);
    canvas.Text(across, down - kHalfStroke - 3, absl::StrCat("L", mark.level), "middle");
  }
}

// A log-log plot with a line for each entrant.
struct Chart {
  void Add(size_t entrant, uint64_t size, const Estimate& amount) {
    lines[entrant].push_back({std::max(1.0, static_cast<double>(size)), amount});
    x.Include(lines[entrant].back().size);
  }

  std::string Draw(const RaceResult& race, const std::string& title, const char* caption,
                   std::string (*tick_name)(double));

  std::map<size_t, std::vector<Point>> lines{};
  std::vector<CacheMark> marks{};
  LogAxis x{64, kWidth - 18};
  LogAxis y{240, 40};
};

std::string Chart::Draw(const RaceResult& race, const std::string& title, const char* caption,
                        std::string (*tick_name)(double)) {
  if (lines.empty()) return "";

  x.Fit();
  y.Fit();

  Canvas canvas;
  for (const double tick : x.Ticks()) {
    canvas.Grid(x.At(tick), y.from, x.At(tick), y.to);
    canvas.Text(x.At(tick), y.from + 18, TickName(tick), "middle");
  }
  for (const double tick : y.Ticks()) {
    canvas.Grid(x.from, y.At(tick), x.to, y.At(tick));
    canvas.Text(x.from - 6, y.At(tick) + 4, tick_name(tick), "end");
  }
  canvas.Text((x.from + x.to) / 2, y.from + 36, SizeLabel(race), "middle");

  // The legend has two columns if all names fit in them.
  constexpr double kMarkerWidth = 26;
  const bool two_columns = std::ranges::all_of(lines, [&](const auto& line) {
    return Wrapped(race.entrants[line.first].name, kWidth / 2 - kMarkerWidth).size() < 2;
  });
  double bottom = y.from + 40;
  bool left = false;
  bool off = false;
  for (const auto& [variant, points] : lines) {
    off |= DrawLine(points, variant, x, y, canvas);
    left = !left || !two_columns;
    if (left) bottom += 18;
    const double legend_x = left ? 12 : kWidth / 2 + 12;
    canvas.Marker(legend_x, bottom - 4, variant);
    bottom =
        canvas.Label(legend_x + 12, bottom, race.entrants[variant].name, kWidth - kMarkerWidth);
  }
  DrawCacheMarks(marks, x, y, canvas);
  canvas.Text(4, bottom += 22, caption);
  if (!marks.empty())
    canvas.Text(4, bottom += 18, "At a stroke, the variant's data outgrows that cache.");
  if (off) canvas.Text(4, bottom += 18, "A mark above the grid is off the scale.");
  return canvas.Finish(title, bottom + 10);
}

}  // namespace

std::string TimePlot(const RaceResult& race, const Sweep& sweep) {
  Chart chart = {.marks = CacheMarks(race, sweep)};
  bool timed = false;
  for (const Heat* heat : sweep) {
    timed |= IsTimed(*heat);
    std::vector<double> costs;
    for (const Standing& standing : Standings(race, *heat)) {
      if (!standing.cost) continue;
      chart.Add(standing.entrant, heat->size, *standing.cost);
      costs.push_back(standing.cost->value);
    }
    IncludeContenders(costs, chart.y);
  }
  return chart.Draw(
      race,
      absl::StrFormat("%s: %s per %s", Topic(race, *sweep[0]), timed ? "time" : "instructions",
                      race.item),
      timed ? "Lower is faster. Whiskers are 99% intervals, where wide." : "Lower is better.",
      timed ? TimeName : TickName);
}

std::string GrowthPlot(const RaceResult& race, const std::string& workload, bool worst) {
  std::map<size_t, const Series*> all;
  size_t sublinear = 0;
  bool differs = !worst;
  for (size_t entrant = 0; entrant < race.entrants.size(); ++entrant) {
    const Growth* growth = race.entrants[entrant].GrowthOn(workload);
    if (growth == nullptr) continue;
    all[entrant] = worst ? &growth->Worst() : &growth->instructions;
    differs |= growth->worst.has_value();
    if (OrderOf(growth->instructions).value_or(kExponential) < Order{1}) ++sublinear;
  }
  if (!differs) return "";
  const bool per_call = 2 * sublinear > all.size();
  Chart chart;
  for (const auto& [entrant, series] : all) {
    for (size_t i = 0; i < series->sizes.size(); ++i) {
      const double amount = std::max(series->amounts[i], 1.0) /
                            (per_call ? 1 : static_cast<double>(series->sizes[i]));
      chart.Add(entrant, series->sizes[i], {amount, amount, amount});
      chart.y.Include(amount);
    }
  }
  return chart.Draw(race,
                    absl::StrFormat("%s: instructions %s",
                                    Topic(race, {worst ? "slowest input tried" : workload}),
                                    per_call ? "per call" : "÷ " + race.names[0]),
                    per_call ? "Constant work is level, and a power of n climbs straight."
                             : "Linear work is level, and quadratic work climbs straight.",
                    TickName);
}

std::string SpeedupPlot(const RaceResult& race, const Heat& heat) {
  const std::vector<Standing> standings = Standings(race, heat);
  // A wide interval may extend the scale only to this many times its speed-up.
  constexpr double kMostWhiskerReach = 1.2;
  double most = 0;
  for (const Standing& standing : standings) {
    if (standing.speedup)
      most = std::max(
          most, std::min(standing.speedup->high, kMostWhiskerReach * standing.speedup->value));
  }
  if (most == 0 || IsMostlyStartup(heat)) return "";
  const auto at = [&](double speedup) { return 8 + (kWidth - 88) * std::min(speedup / most, 1.0); };
  const double power = std::pow(10.0, std::floor(std::log10(most)));
  const double step = power * (most > 8 * power   ? 5
                               : most > 4 * power ? 2
                               : most > 2 * power ? 1
                                                  : 0.5);
  std::vector<double> ticks;
  while (static_cast<double>(ticks.size()) * step <= most)
    ticks.push_back(static_cast<double>(ticks.size()) * step);

  // Each bar lies under its name, so that the name can use the whole width.
  Canvas canvas;
  double y = 12;
  for (const Standing& standing : standings) {
    const Entrant& entrant = race.entrants[standing.entrant];
    y = canvas.Label(4, y + 29, entrant.name, kWidth - 8) + 12;
    for (const double tick : ticks) canvas.Grid(at(tick), y - 9, at(tick), y + 9);
    canvas.Text(kWidth - 4, y + 4,
                standing.speedup           ? Rounded(standing.speedup->value) + "×"
                : !entrant.failure.empty() ? "failed"
                : standing.cost            ? "no baseline"
                                           : "skipped",
                "end");
    if (!standing.speedup) continue;
    const Estimate& speedup = *standing.speedup;
    canvas.Line(at(0), y, std::max(at(speedup.value), at(0) + 1), y, Colour(standing.entrant), 12);
    if (at(speedup.high) - at(speedup.low) > 1)
      canvas.Whisker(at(speedup.low), y, at(speedup.high), y);
  }
  for (const double tick : ticks)
    canvas.Text(at(tick), y + 24, tick == 0 ? "0" : TickName(tick) + "×", "middle");
  y = canvas.Label(4, y + 46, "Speed-up over " + race.baseline + ".", kWidth - 8);
  canvas.Text(4, y += 18, "Longer is faster. Whiskers are 99% intervals.");
  return canvas.Finish(
      Topic(race, heat) +
          (heat.size == 0 && race.heats.size() == 1 ? "" : ", size " + SizeName(heat.size)),
      y + 10);
}

}  // namespace algorace
