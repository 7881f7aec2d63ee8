name: algorace gate
description: Fails the job if a Google Benchmark suite or a command got slower

inputs:
  build:
    description: The bash script that builds what is timed
    default: ""
  suite:
    description: The Google Benchmark executables that it builds, one on each line
    default: ""
  command:
    description: Commands to time in bash, one on each line
    default: ""
  read:
    description: How to read the numbers that the commands print, which is catch2, nanobench, none or a regular expression
    default: ""
  higher-is-better:
    description: Regular expressions for the printed numbers that are throughputs, one on each line
    default: ""
  config:
    description: A TOML file with a [gate] table. The other inputs win over it.
    default: ""
  working-directory:
    description: The folder of the checkout that the build, the suites, the commands and the config start from
    default: .
  base:
    description: The revision to compare with. By default, the event decides.
    default: ""
  shard:
    description: Gate only part I of N, written as I/N
    default: ""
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
      env:
        GATE_RECIPE: ${{ inputs.build }} ${{ inputs.config }} ${{ inputs.working-directory }}
    - id: cache
      uses: actions/cache/restore@v5
      with:
        path: ${{ steps.prepare.outputs.prefix }}
        key: ${{ steps.prepare.outputs.key }}
    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/run" install'
    # Saved now, since a job that the gate fails saves nothing at its end.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ steps.prepare.outputs.prefix }}
        key: ${{ steps.prepare.outputs.key }}
    # ccache checks each object that it finds, so the wrong cache costs only time.
    - id: ccache
      uses: actions/cache/restore@v5
      with:
        path: ${{ steps.prepare.outputs.ccache }}
        key: ${{ steps.prepare.outputs.ccache-key }}${{ github.sha }}
        restore-keys: ${{ steps.prepare.outputs.ccache-key }}
    - id: gate
      shell: bash
      run: '"$GITHUB_ACTION_PATH/run" gate'
      env:
        GATE_BUILD: ${{ inputs.build }}
        GATE_SUITE: ${{ inputs.suite }}
        GATE_COMMAND: ${{ inputs.command }}
        GATE_READ: ${{ inputs.read }}
        GATE_HIGHER: ${{ inputs.higher-is-better }}
        GATE_CONFIG: ${{ inputs.config }}
        GATE_DIRECTORY: ${{ inputs.working-directory }}
        GATE_BASE: ${{ inputs.base }}
        GATE_SHARD: ${{ inputs.shard }}
        GATE_FLAGS: ${{ inputs.flags }}
        GATE_PULL_HEAD: ${{ github.event.pull_request.head.sha }}
        GATE_QUEUE_PARENT: ${{ github.event.merge_group.base_sha }}
        GATE_BEFORE: ${{ github.event.before }}
        GATE_TARGET: ${{ github.base_ref || github.event.merge_group.base_ref || github.event.repository.default_branch }}
    # No other run could read what a merge queue's temporary branch saves.
    - if: >-
        !cancelled() && steps.gate.outputs.verdict != '' && steps.ccache.outputs.cache-hit != 'true' &&
        github.event_name != 'merge_group'
      uses: actions/cache/save@v5
      with:
        path: ${{ steps.prepare.outputs.ccache }}
        key: ${{ steps.ccache.outputs.cache-primary-key }}
