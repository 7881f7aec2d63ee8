#include <filesystem>
#include <map>

#include "absl/strings/str_split.h"
#include "algorace/os/files.h"
#include "support.h"

namespace algorace {
namespace {

// A folder may include only itself and those before it. The public headers come first.
const std::vector<std::string> kLayers = {
    "public", "base",   "os",   "measure", "growth", "check",    "subjects", "why",
    "git",    "decide", "rank", "gate",    "judge",  "problems", "report",   "cli"};

// The layer of a path under src/algorace, or one past the last if it is in none.
std::ptrdiff_t LayerOf(const std::string& path) {
  const std::string folder = path.substr(0, path.find('/'));
  return folder == path || folder == "detail"
             ? 0
             : std::ranges::find(kLayers, folder) - kLayers.begin();
}

std::vector<std::string> ForbiddenIncludes(const std::string& path, const std::string& text) {
  const bool is_public = LayerOf(path) == 0;
  std::vector<std::string> forbidden;
  for (const std::string& line : std::vector<std::string>(absl::StrSplit(text, '\n'))) {
    if (!line.starts_with("#include ")) continue;
    const std::string header = line.substr(10, line.find_first_of("\">", 10) - 10);
    const bool ours = header.starts_with("algorace/");
    const bool standard = header.find_first_of("./") == std::string::npos;
    if (ours ? LayerOf(header.substr(9)) > LayerOf(path)
             : header.starts_with(".") || (is_public && !standard)) {
      forbidden.push_back(header);
    }
  }
  return forbidden;
}

TEST(Layers, AreKept) {
  const std::filesystem::path root = TEST_FOLDER "/../src/algorace";
  int files = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
    if (!entry.is_regular_file()) continue;
    const std::string path = entry.path().lexically_relative(root);
    EXPECT_LT(LayerOf(path), std::ssize(kLayers)) << path << " is in no layer";
    EXPECT_THAT(ForbiddenIncludes(path, ReadText(entry)), ::testing::IsEmpty()) << path;
    ++files;
  }
  EXPECT_GT(files, 100);
}

TEST(Layers, AreBrokenByTheseIncludes) {
  const std::string text =
      "#include <vector>\n#include \"algorace/gate/gate.h\"\n#include \"absl/a.h\"\n"
      "#include \"../cli/a.h\"\n#include <algorace/race.h>\n";
  EXPECT_THAT(ForbiddenIncludes("judge/a.cc", text), ElementsAre("../cli/a.h"));
  EXPECT_THAT(ForbiddenIncludes("rank/a.cc", text),
              ElementsAre("algorace/gate/gate.h", "../cli/a.h"));
  EXPECT_THAT(ForbiddenIncludes("race.h", text),
              ElementsAre("algorace/gate/gate.h", "absl/a.h", "../cli/a.h"));
}

}  // namespace
}  // namespace algorace
