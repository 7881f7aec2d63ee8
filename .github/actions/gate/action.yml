name: algorace gate
description: Fails the job if a Google Benchmark suite got slower

inputs:
  build:
    description: The shell command that builds the suite, from the top of the repository
    required: true
  suite:
    description: The executable that it builds, relative to the top of the repository
    required: true
  base:
    description: The revision to compare with. By default, the event decides.
    default: ""
  shard:
    description: Gate only part I of N, written as I/N
    default: 1/1
  flags:
    description: More flags of `algorace gate`. Quotes group words, and nothing is expanded.
    default: ""

outputs:
  verdict:
    description: The folder with verdict.json, verdict.md and verdict.html
    value: ${{ steps.gate.outputs.verdict }}

runs:
  using: composite
  steps:
    - id: prepare
      shell: bash
      run: '"$GITHUB_ACTION_PATH/run" prepare'
    - id: cache
      uses: actions/cache/restore@v4
      with:
        path: ${{ steps.prepare.outputs.prefix }}
        key: ${{ steps.prepare.outputs.key }}
    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/run" install'
    # Saved now, since a job that the gate fails saves nothing at its end.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ steps.prepare.outputs.prefix }}
        key: ${{ steps.prepare.outputs.key }}
    - id: gate
      shell: bash
      run: '"$GITHUB_ACTION_PATH/run" gate'
      env:
        GATE_BUILD: ${{ inputs.build }}
        GATE_SUITE: ${{ inputs.suite }}
        GATE_BASE: ${{ inputs.base || github.event.merge_group.base_sha }}
        GATE_SHARD: ${{ inputs.shard }}
        GATE_FLAGS: ${{ inputs.flags }}
        GATE_PULL_HEAD: ${{ github.event.pull_request.head.sha }}
        GATE_BEFORE: ${{ github.event.before }}
        GATE_TARGET: ${{ github.base_ref || github.event.repository.default_branch }}
