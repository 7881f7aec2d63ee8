// A command that compresses generated text with a hash table of earlier matches, as LZ4 does. Its
// argument is how many blocks to do.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <random>
#include <vector>

int main(int argc, char** argv) {
  std::minstd_rand random(1);
  std::vector<char> text(1 << 16);
  size_t matches = 0;
  for (long block = argc > 1 ? std::atol(argv[1]) : 1; block > 0; --block) {
    for (char& letter : text) letter = static_cast<char>('a' + random() % 8);
    std::vector<uint32_t> last(1 << 12);
    for (uint32_t at = 0; at + 4 <= text.size(); ++at) {
      uint32_t word = 0;
      std::memcpy(&word, &text[at], 4);
      uint32_t& earlier = last[word * 2654435761U >> 20];
      if (std::memcmp(&text[earlier], &word, 4) == 0) ++matches;
      earlier = at;
    }
  }
  return std::puts(matches > 0 ? "compressed" : "stored") < 0 ? 1 : 0;
}
