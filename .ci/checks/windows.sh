#!/usr/bin/env bash
# Runs the everyday commands and the conformance suite on Windows' Node, under Wine.
set -euo pipefail
dir=$(mktemp -d)
export WINEPREFIX=$dir/wine WINEDEBUG=-all
trap 'wineserver -k 2>/dev/null || true; rm -rf "$dir"' EXIT

install() {
  if ! command -v wine >/dev/null; then
    apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends wine wine64 || return
  fi
  micromamba create -q -y -p "$dir/node" --platform win-64 -c conda-forge nodejs=20
}
if [ "$(uname -m)" != x86_64 ] || ! install >"$dir/log" 2>&1; then
  echo "windows: skipped, since Wine or Windows' Node cannot be installed here"
  tail -n 5 "$dir/log" 2>/dev/null || true
  exit 0
fi

mkdir "$WINEPREFIX" "$dir/day"
wineserver -p
wineboot -i >"$dir/log" 2>&1
wine winecfg -v win10 >"$dir/log" 2>&1
node test/windows/wine-node.mjs "$dir" test/windows/everyday.mjs dist/etrace.cjs "$dir/day"
if [ -d ../shared/conformance ]; then
  node ../shared/conformance/run.mjs --cmd "node '$PWD/test/windows/wine-node.mjs' '$dir' '$PWD/dist/etrace.cjs'" |
    tee "$dir/conformance" || true
  # There is no git for Windows here, so its steps cannot pass. Every other one must.
  without_git=$(grep -c 'git: not found on PATH' "$dir/conformance" || true)
  grep -Eq "^conformance: [1-9][0-9]* passed, $without_git failed" "$dir/conformance"
fi
