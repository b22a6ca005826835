#!/usr/bin/env bash
# The findings simulation at full size, and the review page in a real browser.
set -euo pipefail

npx esbuild test/track/simulate.ts --bundle --platform=node --log-level=error | node -

if [ -z "${CHROMIUM:-}" ] && ! command -v chromium >/dev/null; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium fonts-dejavu-core >/dev/null
fi
node test/track/browser.mjs
