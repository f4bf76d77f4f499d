#!/usr/bin/env bash
# Usage: check_wrong_types.sh COMPILER SOURCE INCLUDE_FOLDER
# Each marked line of the source must be named in the compiler's errors.
set -euo pipefail
errors=$("$1" -std=c++17 -fsyntax-only -w -DCUDPP_WRONG -I"$3" "$2" 2>&1) && exit 1
lines=$(grep -n '^ *WRONG(' "$2" | cut -d: -f1)
for line in $lines; do
  grep -qF "$2:$line:" <<<"$errors" || { echo "Line $line compiles"; exit 1; }
done
