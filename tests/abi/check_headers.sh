#!/usr/bin/env bash
# The C headers declare exactly the listed functions, each under a comment, and pins.h has every
# enumerator, enum and struct.
set -euo pipefail
cd "$(dirname "$0")/../.."
headers=(include/cudpp/*.h)

diff src/abi/exports.txt \
  <(grep -h '^CUDPP_DLL' "${headers[@]}" | grep -o 'cudpp[A-Za-z0-9]*' | LC_ALL=C sort)
diff <(grep -ohE 'CUDPP_\w+ = [0-9]+' "${headers[@]}" | sort) \
  <(grep -oE 'CUDPP_\w+ == [0-9]+\b' tests/abi/pins.h | sed 's/==/=/' | sort)
diff <(sed -nE 's/^typedef (enum|struct) (CUDPP\w+) .*/\2/p' "${headers[@]}" | sort) \
  <(grep -oP 'sizeof\(\KCUDPP(?!Handle|Stream)\w+' tests/abi/pins.h | sort)

# One comment may serve several functions that follow it with no blank line.
awk '/^$/ { commented = 0 }
     /\*\/$/ { commented = 1 }
     /^CUDPP_DLL/ && !commented { print FILENAME ": no comment on " $0; missing = 1 }
     END { exit missing }' "${headers[@]}"
