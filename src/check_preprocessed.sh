#!/bin/sh
# Runs ccache's preprocessor for wrap_compiler.sh, and fails if the sides must not share the object.
# ccache then compiles the command as it was given, without the cache.
# Usage: algorace-preprocess COMPILER [ARGUMENT...]
#
# To share an object between the sides, ccache makes the paths in the tree relative. If the code
# holds such a path, as it does through __FILE__, a suite might then not find its data. So this
# fails if a string holds the tree's path, or a relative path from a line marker. It also fails for
# a path with escapes, which a string may spell in another way.
#
# The exception is a path that is passed straight to a function that only puts it in a message, as
# the macros of assert, GoogleTest, glog and Abseil do. Nearly every test file has those.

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
  function holds_a_path(code, path) {
    for (path in paths) if (index(code, path)) return 1
    return 0
  }
  BEGIN {
    paths[ENVIRON["CCACHE_BASEDIR"]]
    paths["__builtin_FILE"] # The compiler fills these in after the preprocessor.
    paths["__builtin_source_location"]
    printers = "__assert_fail|(google|absl::log_internal)::LogMessage[A-Za-z]*" \
      "|google::(CheckNotNull|InitVLOG3__)" \
      "|testing::internal::(AssertHelper|CodeLocation|GTestLog)|::Get(SetUp|TearDown)CaseOrSuite" \
      "|testing::ScopedTrace gtest_trace_[0-9]+|AddTestSuiteInstantiation" \
      "|[.]Internal(Expected|DefaultActionSet)At"
    # A call of a printer, with its arguments up to the next parenthesis outside a string.
    message = "(" printers ") *[(]([^()\"]|\"([^\"\\\\]|\\\\.)*\")*"
    bytes_kept = 1000 # Of the lines before, since gcc spreads one call over several.
  }
  NR == 1 && !/^# [0-9]+ "/ { exit 1 } # With -P there are no line markers to go by.
  /^# [0-9]+ "[\/<]/ { next }
  /^# [0-9]+ "/ { if (/\\/) exit 1; paths[$2]; next }
  # These ask GoogleTest for the path that it was given.
  /nfo[_()]*(->|[.])file[(]/ || /ApprovalTests/ { exit 1 }
  { recent = substr(recent, length(recent) - bytes_kept) $0 }
  (NF > 1 || /__builtin_[Fs]/) && holds_a_path($0) {
    gsub(message, "", recent)
    if (holds_a_path(recent)) exit 1
  }' <"$text"
