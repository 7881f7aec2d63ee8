#include "algorace/report/plot.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "algorace/base/quote.h"
#include "algorace/race/standings.h"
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

// Whole powers of ten that span every value included.
struct LogAxis {
  void Include(double value) {
    if (value <= 0 || !std::isfinite(value)) return;
    low = std::min(low, static_cast<int>(std::floor(std::log10(value))));
    high = std::max({high, static_cast<int>(std::ceil(std::log10(value))), low + 1});
  }

  void Include(const Estimate& estimate) {
    for (const double value : {estimate.value, estimate.low, estimate.high}) Include(value);
  }

  double At(double value) const {
    return from + (to - from) * std::clamp((std::log10(value) - low) / (high - low), 0.0, 1.0);
  }

  std::vector<double> Ticks(int most) const {
    std::vector<double> ticks;
    if (low > high) return ticks;
    const int stride = (high - low + most - 1) / most;
    for (int power = low; power <= high; ++power) {
      if (power % stride == 0) ticks.push_back(std::pow(10.0, power));
    }
    return ticks;
  }

  double from;  // Pixels.
  double to;
  int low = std::numeric_limits<int>::max();
  int high = std::numeric_limits<int>::min();
};

std::string PowerName(double power) {
  if (power >= 0.001 && power <= 1000) return absl::StrCat(power);
  return "10" + absl::StrReplaceAll(absl::StrCat(std::lround(std::log10(power))), {{"-", "⁻"},
                                                                                   {"0", "⁰"},
                                                                                   {"1", "¹"},
                                                                                   {"2", "²"},
                                                                                   {"3", "³"},
                                                                                   {"4", "⁴"},
                                                                                   {"5", "⁵"},
                                                                                   {"6", "⁶"},
                                                                                   {"7", "⁷"},
                                                                                   {"8", "⁸"},
                                                                                   {"9", "⁹"}});
}

class Canvas {
 public:
  void Text(double x, double y, const std::string& text, const char* anchor = "start") {
    absl::StrAppendFormat(&body_, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">%s</text>\n", x,
                          y, anchor, EscapeXml(text));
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

  std::string Finish(const std::string& title, double height) const {
    return absl::StrFormat(
        R"(<svg xmlns="http://www.w3.org/2000/svg" class="plot" role="img" viewBox="0 0 %1$g %2$g" width="%1$g" height="%2$g" font-family="system-ui, sans-serif" font-size="13" fill="currentColor">
<title>%3$s</title>
<style>.plot{color:#1f2328;background:#fff}@media(prefers-color-scheme:dark){.plot{color:#e6edf3;background:#0d1117}}</style>
<text x="4" y="16" font-weight="600">%3$s</text>
%4$s</svg>
)",
        kWidth, height, EscapeXml(title), body_);
  }

 private:
  std::string body_;
};

}  // namespace

std::string TimePlot(const RacedProblem& problem, const std::string& workload) {
  struct Point {
    double size;
    Estimate cost;
  };
  std::map<size_t, std::vector<Point>> lines;
  LogAxis x{56, kWidth - 18};
  LogAxis y{230, 34};
  bool timed = false;
  for (const RaceResult& race : problem.races) {
    if (race.workload != workload) continue;
    timed |= IsTimed(race);
    for (const Standing& standing : Standings(problem, race)) {
      if (!standing.cost) continue;
      const double size = std::max(1.0, static_cast<double>(race.size));
      lines[standing.variant].push_back({size, *standing.cost});
      x.Include(size);
      y.Include(*standing.cost);
    }
  }

  Canvas canvas;
  for (const double tick : x.Ticks(7)) {
    canvas.Grid(x.At(tick), y.from, x.At(tick), y.to);
    canvas.Text(x.At(tick), y.from + 18, PowerName(tick), "middle");
  }
  for (const double tick : y.Ticks(8)) {
    canvas.Grid(x.from, y.At(tick), x.to, y.At(tick));
    const std::string time = absl::StrReplaceAll(Duration(tick), {{".00 ", " "}, {".0 ", " "}});
    canvas.Text(x.from - 8, y.At(tick) + 4,
                !timed     ? PowerName(tick)
                : tick < 1 ? PowerName(tick) + " ns"
                           : time,
                "end");
  }
  canvas.Text((x.from + x.to) / 2, y.from + 36, "size", "middle");

  double legend_y = y.from + 40;
  bool left = false;
  for (const auto& [variant, points] : lines) {
    for (size_t i = 0; i < points.size(); ++i) {
      const double at = x.At(points[i].size);
      const Estimate& cost = points[i].cost;
      if (i > 0) {
        canvas.Line(x.At(points[i - 1].size), y.At(points[i - 1].cost.value), at, y.At(cost.value),
                    Colour(variant), 2);
      }
      canvas.Marker(at, y.At(cost.value), variant);
      canvas.Line(at, y.At(cost.low), at, y.At(cost.high), "currentColor", 1.5);
    }
    left = !left;
    if (left) legend_y += 18;
    const double legend_x = left ? x.from : (x.from + x.to) / 2;
    canvas.Marker(legend_x, legend_y - 4, variant);
    canvas.Text(legend_x + 12, legend_y, Printable(problem.variants[variant].name, 20));
  }
  return canvas.Finish(absl::StrFormat("%s, %s: %s per %s", problem.name, workload,
                                       timed ? "time" : "instructions", problem.item),
                       legend_y + 10);
}

std::string SpeedupPlot(const RacedProblem& problem, const RaceResult& race) {
  const std::vector<Standing> standings = Standings(problem, race);
  LogAxis x{150, kWidth - 84};
  x.Include(1);
  for (const Standing& standing : standings) {
    if (standing.speedup) x.Include(*standing.speedup);
  }
  constexpr double kTop = 30;
  constexpr double kRow = 30;
  const double bottom = kTop + kRow * static_cast<double>(standings.size());

  Canvas canvas;
  for (const double tick : x.Ticks(4)) {
    canvas.Grid(x.At(tick), kTop, x.At(tick), bottom);
    canvas.Text(x.At(tick), bottom + 16, PowerName(tick) + "×", "middle");
  }
  canvas.Text(kWidth / 2, bottom + 36,
              "speed-up over " + Printable(problem.baseline, 24) + " (log scale)", "middle");
  double y = kTop - kRow / 2;
  for (const Standing& standing : standings) {
    y += kRow;
    canvas.Text(4, y + 4, Printable(problem.variants[standing.variant].name, 16));
    canvas.Text(kWidth - 4, y + 4,
                standing.speedup ? Rounded(standing.speedup->value) + "×"
                : standing.cost  ? "–"
                                 : "skipped",
                "end");
    if (!standing.speedup) continue;
    const Estimate& speedup = *standing.speedup;
    const double overhang = speedup.value < 1 ? 1.5 : -1.5;  // So that 1× shows too.
    canvas.Line(x.At(1) + overhang, y, x.At(speedup.value), y, Colour(standing.variant), 18);
    canvas.Line(x.At(speedup.low), y, x.At(speedup.high), y, "currentColor", 2);
  }
  return canvas.Finish(
      absl::StrFormat("%s, %s, size %s", problem.name, race.workload, SizeName(race.size)),
      bottom + 46);
}

}  // namespace algorace
