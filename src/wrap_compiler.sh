#!/usr/bin/env bash
# Runs one command of gcc or clang in a build of the gate. See algorace/git/tools.h.
# Usage: wrap [LAUNCHER...] COMPILER [ARGUMENT...]
here=${0%/*}
declare top links line_tables compiler_name ccache_disabled
# shellcheck source=/dev/null
source "$here/settings"

# The words before the first option are the launchers, the compiler and perhaps some inputs. Our
# flags come right after them, so that the build's own win, and so that they precede any "--".
start=()
while [[ $# -gt 0 && $1 != [-@]* ]]; do
  start+=("$1")
  shift
done
# As a CMake launcher, this may be about to run another wrapper, which then does the work.
[[ ${start[*]} != *"$here/"* && ${1:-} != -cc1* ]] || exec "${start[@]}" "$@"
PATH=${PATH//"$here/PATH:"/} # Or a compiler that is a link to ccache would come back to us.

# In debugging information both sides get one path, which a debugger finds from the top of a tree.
flags=(-falign-functions=64 -ffunction-sections "-fdebug-prefix-map=$top=/proc/self/cwd")
# gcc 14 records other flags if it links as well, so a repeated link would give other bytes.
flags+=(-gno-record-gcc-switches)
# Line tables leave the code as it is. Valgrind 3.19 cannot read version 5 as clang writes it.
if $line_tables; then flags+=(-gdwarf-4 -g1); fi
[[ "${start[*]} $* " != *".s "* ]] || flags=() # For assembly, clang warns that they are unused.
command=("${start[@]}" "${flags[@]}" "$@")

# Whether ccache can tell when the compiler has changed. It cannot see into a script or a launcher.
is_plain_compiler() {
  local program magic
  [[ ${start[0]##*/} =~ $compiler_name ]] && program=$(realpath "$(command -v "${start[0]}")") &&
    [[ $program != *ccache ]] && read -rn 4 magic <"$program" && [ "$magic" = $'\177ELF' ]
}

case " $* " in
  *" -"[ES]" "*) ;;
  *" -c "*)
    if [ -z "$ccache_disabled" ] && command -v ccache >/dev/null && is_plain_compiler; then
      unset CCACHE_DISABLE # A ccache of the build's own sets this for the compiler that it runs.
      export CCACHE_BASEDIR=$top
      if [[ ${command[*]} == *"$top/"* ]]; then
        # This is check_preprocessed.sh. ccache splits a prefix at spaces, so it gets no path.
        export CCACHE_PREFIX_CPP=algorace-preprocess PATH=$PATH:$here
      fi
      if [[ $* == *=native* ]]; then # The cache may have been filled on another machine.
        CCACHE_NAMESPACE=$(grep -m 4 -E '^(model|flags|Features|CPU part)' /proc/cpuinfo | sort -u | cksum)
        export CCACHE_NAMESPACE
      fi
      exec ccache "${command[@]}"
    fi
    ;;
  *) printf '%s\0' "$PWD" "${command[@]}" >"$links/$$" ;;
esac
exec "${command[@]}"
