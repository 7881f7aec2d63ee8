# The toolchain for machines without apt:
#   micromamba create -f environment.yml && micromamba activate algorace
name: algorace
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - cmake >=3.25
  - ninja
  - benchmark
  - gtest
  - gmock
  - libabseil
  - libhwy
  - cli11
  - nlohmann_json
  - tomlplusplus
  - elfutils
  - valgrind
  - git
  - git-lfs
  - ccache
  - lld
  - strace
  - make
