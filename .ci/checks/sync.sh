#!/usr/bin/env bash
# The three-machine test, and a longer fuzzing of the merge than npm test has time for.
set -euo pipefail

SYNC_SEEDS=5 SYNC_FUZZ_RUNS=5000 npx vitest run test/sync/three-machines test/sync/merge-
