#include "algorace/algorace.h"

int main(int argc, char** argv) {
  return algorace::RunCommandLine(algorace::BuiltInCatalog(), argc, argv);
}
