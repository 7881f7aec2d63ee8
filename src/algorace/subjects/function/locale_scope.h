// Sets the global locale for the length of a scope.
//
// Google Benchmark reads its flags, and its own default of "0.5s", in the global locale, and writes
// its reports in it. A race's own `main` may set any locale, so the library has to run in the
// classic one, while the variants keep the one that they were checked in.
//
//   const LocaleScope classic;
//   benchmark::RunSpecifiedBenchmarks();
#pragma once

#include <clocale>
#include <locale>
#include <string>

namespace algorace {

// C++ and C each have a global locale, which a program can set separately. Both default to classic.
struct GlobalLocale {
  std::locale streams = std::locale::classic();
  std::string c_library = "C";
};

// Sets the global locale for as long as it exists.
class LocaleScope {
 public:
  explicit LocaleScope(const GlobalLocale& locale = GlobalLocale())
      : outer_{std::locale(), std::setlocale(LC_ALL, nullptr)} {
    Set(locale);
  }
  LocaleScope(const LocaleScope&) = delete;
  LocaleScope& operator=(const LocaleScope&) = delete;
  ~LocaleScope() { Set(outer_); }

  // The locale that it replaced.
  const GlobalLocale& outer() const { return outer_; }

 private:
  static void Set(const GlobalLocale& locale) {
    std::locale::global(locale.streams);
    std::setlocale(LC_ALL, locale.c_library.c_str());
  }

  GlobalLocale outer_;
};

}  // namespace algorace
