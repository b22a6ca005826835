#!/usr/bin/env bash
# The short, seeded form of `npm run soak`.
set -euo pipefail
node test/soak/run.mjs --kills 40 --seed 1
