#!/usr/bin/env bash
# Usage: check_exports.sh LIBRARY HEADER_FOLDER
# The library exports exactly the functions that its headers declare, and links nothing of CUDA.
set -euo pipefail
diff <(grep -h '^CUDPP_DLL' "$2"/*.h | grep -o 'cudpp[A-Za-z0-9]*' | sort) \
  <(nm --dynamic --defined-only --format=just-symbols "$1" | sort)
if readelf --dynamic "$1" | grep 'NEEDED.*\[libcu'; then exit 1; fi
