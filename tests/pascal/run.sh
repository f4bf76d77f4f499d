#!/usr/bin/env bash
# Usage: run.sh LIBRARY_FOLDER PROGRAM...
# Builds programs of this folder in the current one, and runs them.
set -euo pipefail
here=$(realpath "$(dirname "$0")")
root=$here/../..

field='PIN_FIELD\((\w+), (\w+), (\w+, \w+), (\w+, \w+)\).*'
sed -E -e '/^PIN_/!d' \
  -e "s/PIN_VALUE\((\w+), (.*)\);/Require(Ord(\1) = \2, '\1');/" \
  -e "s/PIN_SIZE\((\w+), (.*)\);/Expect('\1', SizeOf(T\1), \2);/" \
  -e "s/$field/Expect('\1.\2', AddressOf(P\1(nil).\&\2), \3);\
      Expect('the size of \1.\2', SizeOf(P\1(nil).\&\2), \4);/" \
  "$root/tests/abi/pins.h" >pins.inc

for program in "${@:2}"; do
  fpc -B -l- -v0ew -Sew -gl -FE. -Fi. -Fu"$root/bindings/pascal" -Fl"$1" "$here/$program.pas"
  LD_LIBRARY_PATH=$1 "./$program"
done
