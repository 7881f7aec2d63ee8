#!/bin/sh
# Runs ccache's preprocessor for wrap_compiler.sh, and fails if the sides must not share the object.
# ccache then compiles the command as it was given, without the cache.
# Usage: algorace-preprocess COMPILER [ARGUMENT...]
#
# To share an object between the sides, ccache makes the paths in the tree relative. If the code
# holds such a path, as it does through __FILE__, a suite might then not find its data. So this
# fails if a string holds the tree's path, or a relative path from a line marker. It also fails for
# a path with escapes, which a string may spell in another way.

# Some versions of ccache name a file for the text with -o, and others read standard output.
text='' previous=''
for word; do
  if [ "$previous" = -o ]; then text=$word; fi
  previous=$word
done
if [ -n "$text" ]; then
  "$@" || exit
else
  text=$(mktemp) || exit
  trap 'rm -f "$text"' EXIT
  { "$@" >"$text" && cat "$text"; } || exit
fi
LC_ALL=C awk -F '"' '
  BEGIN { paths[ENVIRON["CCACHE_BASEDIR"]] }
  NR == 1 && !/^# [0-9]+ "/ { exit 1 } # With -P there are no line markers to go by.
  /^# [0-9]+ "[\/<]/ { next }
  /^# [0-9]+ "/ { if (/\\/) exit 1; paths[$2]; next }
  /__builtin_(FILE|source_location)/ { exit 1 }
  NF > 1 { for (path in paths) if (index($0, path)) exit 1 }' <"$text"
