#include "algorace/algorace.h"

int main(int argc, char** argv) {
  return algorace::RunBenchmarks(algorace::BuiltInCatalog(), argc, argv);
}
