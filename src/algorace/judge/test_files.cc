#include "algorace/judge/test_files.h"

#include <algorithm>
#include <map>

#include "algorace/algorace.h"
#include "algorace/os/files.h"

namespace algorace {
namespace {

namespace fs = std::filesystem;

constexpr size_t kLargestTest = size_t{2} << 30;

fs::path AnswerPath(fs::path input) { return input.replace_extension(".out"); }

}  // namespace

std::vector<TestFile> ReadTests(const fs::path& folder) {
  std::vector<TestFile> tests;
  if (!fs::is_directory(folder)) return tests;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const fs::path& path = entry.path();
    if (path.extension() != ".in") continue;
    tests.push_back({path, ReadText(path, kLargestTest), ReadText(AnswerPath(path), kLargestTest)});
  }
  std::ranges::sort(tests, {}, &TestFile::path);
  return tests;
}

void WriteTests(const std::vector<TestFile>& tests) {
  std::map<fs::path, std::string_view> files;
  for (const TestFile& test : tests) {
    files.insert({{test.path, test.input}, {AnswerPath(test.path), test.expected}});
  }
  for (const auto& [path, text] : files) {
    if (fs::exists(path) && ReadText(path, kLargestTest) != text) {
      throw Error(path.string() + " exists and holds another test; choose another folder");
    }
  }
  for (const auto& [path, text] : files) WriteFile(path, text);
}

}  // namespace algorace
