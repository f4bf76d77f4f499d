#!/usr/bin/env bash
# Includes point one way: no folder of src/ includes one above it, and no files include each other.
set -euo pipefail
cd "$(dirname "$0")/../../src"

layers='core job kernels cpu driver/cuda driver/compiler driver/memory driver/context driver/queue driver/client step plan abi'

# Each line is a file and one that it includes, without their endings.
includes=$(grep -rE '^#include "' . | grep -v '"cudpp/' |
  sed -E 's|^\./([^.]*)\.[a-z]+:#include "([^.]*)\..*|\1 \2|')

awk -v layers="$layers" '
  function height(file, i) {
    for (i = 1; i <= count; ++i) if (index(file, layer[i] "/") == 1) return i
    print file " is in no layer"
    exit 1
  }
  BEGIN { count = split(layers, layer) }
  height($2) > height($1) { print $1 " includes " $2 ", which is above it"; wrong = 1 }
  END { if (wrong) exit 1 }' <<<"$includes"

tsort <<<"$includes" >/dev/null  # Fails on a cycle, and names its files.
