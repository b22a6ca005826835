#!/usr/bin/env bash
# The tests that vitest.config.ts lists as too slow for npm test.
set -euo pipefail

npx vitest run --project slow
