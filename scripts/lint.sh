#!/usr/bin/env bash
# Usage: lint.sh BUILD_FOLDER | --fix-format
# The version is fixed, since others format and warn differently.
set -euo pipefail
cd "$(dirname "$0")/.."

sources() {
  find apps bench include src support tests -type f -regextype posix-extended -regex ".*\.($1)" | sort
}

if [[ $1 == --fix-format ]]; then
  sources 'c|h|cpp|hpp|cu|cuh' | xargs clang-format-14 -i
  exit
fi
sources 'c|h|cpp|hpp|cu|cuh' | xargs clang-format-14 --dry-run --Werror

# clang-tidy 14 cannot parse CUDA 13. It checks the kernels as the emulator compiles them, which
# leaves out only their intrinsics.cuh and the benchmark's calls to CUDA's libraries.
{ sources 'c|cpp'; sources cu | grep -v '^bench/'; } |
  while read -r file; do if grep -qF "/$file\"" "$1/compile_commands.json"; then echo "$file"; fi; done |
  xargs -P "$(nproc)" -n 1 clang-tidy-14 -p "$1" --quiet 2> >(grep -v 'warnings\? generated' >&2)
