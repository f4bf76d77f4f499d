#!/usr/bin/env bash
# Usage: check-gpu.sh [TEST_PROGRAM]
# Runs every kernel under compute-sanitizer's three tools, and then sorts in four processes at once.
# Needs a GPU.
set -euo pipefail
tests=${1:-build/release/bin/cudpp-tests}
export CUDPP_BACKEND=cuda

# The tests left out repeat the same kernels on more data, or provoke driver errors on purpose.
filter='*Around*:*Misaligned*:SpmvLayouts.*:SpmvRules.*:Rand.*:Philox/*:*Placements:Fill.Takes*'
filter+=':Graphs.Replay*:Graphs.GoOnWith*:IndirectSort.*'
for tool in memcheck racecheck synccheck; do
  compute-sanitizer --tool "$tool" --error-exitcode 1 \
    "$tests" --gtest_brief=1 --gtest_filter="$filter"
done

seq 4 | xargs -P 4 -I SEED "$tests" --gtest_brief=1 --gtest_filter=Sort.OnePlanServesManyCalls \
  --gtest_shuffle --gtest_random_seed=SEED
