#!/usr/bin/env bash
# Usage: check-gpu.sh [TEST_PROGRAM [GTEST_FILTER]]
# Runs the suite under compute-sanitizer's three tools, and then sorts in four processes at once.
# With no arguments it then does the first for CUDPP 2.3's tests too.
# A filter, such as 'Scan*:*/scan', narrows the run to those tests. Needs a GPU.
set -euo pipefail
tests=${1:-build/release/bin/cudpp-tests}
wanted=${2:-*}
export CUDPP_BACKEND=cuda

# Every other test runs, at the small sizes that CUDPP_TEST_SLOW selects.
left_out=(
  # These make driver calls fail on purpose, which the tools count as errors.
  'Bindings.*' 'Contexts.*' 'GlBuffers*' 'Modules*' '*.TooManyBytes*' '*OutliveIt' '*DestroyedContext*'
  'GlTextures.*' 'Sampling.*' 'Arrays.RefuseShapes*'
  '*NoMemoryHolds' '*LargerThanMemory' '*CannotBeHad*' 'Green.AnAdopted*' '*NotDuringItsCapture'
  # These watch the device's free memory, which the other processes change.
  'Endurance.*' 'Graphs.HoldScratch*' 'FullDevice.*' 'Green.Freeing*' 'Green.ThoseThatAreDestroyed*'
  # These need kernels to run side by side, which the tools do not allow.
  'Guest.*'
)
[[ $wanted == *-* ]] && separator=: || separator=-
filter=$wanted$separator$(IFS=:; echo "${left_out[*]}")

logs=$(mktemp -d)
trap 'rm -rf "$logs"' EXIT

check_shard() {
  local tool=$1 shard=$2 log=$logs/$1.$2
  if GTEST_TOTAL_SHARDS=$shards GTEST_SHARD_INDEX=$shard CUDPP_TEST_SLOW=1 \
    compute-sanitizer --tool "$tool" --error-exitcode 1 --require-cuda-init no \
    "$tests" --gtest_filter="$filter" >"$log" 2>&1; then
    echo "$tool, shard $shard: $(grep -c '^\[       OK' "$log") tests passed in $SECONDS s"
  else
    grep -B1 -vE '^\[ +(RUN|OK|SKIPPED) +\]|^\[-+\]|^$' "$log"
    echo "$tool, shard $shard: FAILED"
    return 1
  fi
}
export -f check_shard
export tests filter logs shards=$((($(nproc) + 2) / 3))

printf '%s\n' {racecheck,memcheck,synccheck} |
  while read -r tool; do seq -f "$tool %g" 0 $((shards - 1)); done |
  xargs -P 0 -L 1 bash -c 'check_shard "$@"' check_shard

if ! grep -q '^\[       OK' "$logs"/*; then
  echo "No test that can run here matches $wanted" >&2
  exit 1
fi

seq 4 | xargs -P 4 -I SEED "$tests" --gtest_brief=1 --gtest_filter=Sort.OnePlanServesManyCalls \
  --gtest_shuffle --gtest_random_seed=SEED

if (($# == 0)); then "$0" build/release/bin/cudpp2-tests; fi
