#!/usr/bin/env bash
# Usage: check.sh LIBRARY_FOLDER WORK_FOLDER
# The Pascal unit has every function and constant of the C headers, and its programs pass.
set -euo pipefail
here=$(realpath "$(dirname "$0")")
root=$here/../..
command -v fpc >/dev/null || exit 77
mkdir -p "$2"
cd "$2"

functions() { grep -ohE '\bcudpp[A-Z][A-Za-z0-9]*' "$@" | LC_ALL=C sort -u; }
diff "$root/src/abi/exports.txt" <(functions "$root/bindings/pascal/cudpp.inc")
diff "$root/src/abi/exports.txt" <(functions "$here"/*.pas)
grep -ohE 'CUDPP_\w+ = [0-9]+' "$root"/include/cudpp/*.h |
  sed -E "s/(.*) = (.*)/Require(Ord(\1) = \2, '\1');/" >constants.inc

for program in primitives driver; do
  fpc -B -l- -v0ew -Sew -gl -FE. -Fi. -Fu"$root/bindings/pascal" -Fl"$1" "$here/$program.pas"
  LD_LIBRARY_PATH=$1 "./$program"
done
