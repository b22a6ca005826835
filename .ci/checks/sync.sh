#!/usr/bin/env bash
# What npm test has no time for: the three-machine test, recovery from git used by hand, and longer fuzzing.
set -euo pipefail

SYNC_SEEDS=5 SYNC_FUZZ_RUNS=5000 npx vitest run test/sync
