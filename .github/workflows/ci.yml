name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    name: ${{ matrix.name }}
    runs-on: ubuntu-24.04
    container:
      image: debian:12
      # Docker's default profile refuses personality(), which turns address randomisation off.
      options: --security-opt seccomp=unconfined
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: g++
            packages: chromium python3
            command: scripts/test && scripts/run verify --growth
          - name: clang
            packages: clang
            command: CXX=clang++ scripts/test
          - name: sanitizers
            command: PRESET=sanitize scripts/test && PRESET=threads scripts/test
          - name: lint
            command: scripts/lint
          - name: install
            command: scripts/test-install && scripts/test-builds
          - name: emulated
            command: scripts/test-emulated
          - name: fuzz
            command: for problem in painting prizes digits; do scripts/fuzz $problem 120; done
    steps:
      - run: apt-get update && apt-get install -y git ca-certificates ${{ matrix.packages }}
      - uses: actions/checkout@v6
      - run: git config --global --add safe.directory '*'
      - run: ${{ matrix.command }}

  conda:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: mamba-org/setup-micromamba@v3
        with:
          environment-file: environment.yml
      - run: micromamba run -n algorace scripts/test
        shell: bash -el {0}

  gate:
    runs-on: ubuntu-24.04
    container:
      image: debian:12
      options: --security-opt seccomp=unconfined
    strategy:
      fail-fast: false
      matrix:
        problem: [painting, prizes, digits]
    env:
      ALGORACE_BASE: ${{ github.event_name == 'pull_request' && 'HEAD^' || !github.event.forced && github.event.before || '' }}
      PROBLEM: ${{ matrix.problem }}
    steps:
      - run: apt-get update && apt-get install -y git ca-certificates
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      - run: git config --global --add safe.directory '*'
      - run: .ci/gate --format markdown | tee -a "$GITHUB_STEP_SUMMARY"
