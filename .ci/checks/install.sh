#!/usr/bin/env bash
# The ways in: `npm start` on a bare clone, that folder, a tarball from `npm pack`, and a git URL. Each must work.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
quiet=(--no-audit --no-fund --prefer-offline --loglevel=error)

first_day() {
  local journal="$work/$1 journal" etrace="$work/$1/bin/etrace"
  "$etrace" init --dir "$journal" --timezone Europe/Berlin >/dev/null
  export ETRACE_CONFIG="$journal/trace.toml" ETRACE_NOW=2026-03-15T20:00:00Z
  "$etrace" note add 'A first line' >/dev/null
  echo '[{"date":"2026-03-15","slot":"noon","P":4,"A":2,"D":3,"provenance":"self_report"}]' | "$etrace" pad add - >/dev/null
  grep -q 'A first line' "$journal/journal/2026-03-15.md"
  grep -q '2026-03-15-pad.svg' "$journal/journal/2026-03-15.md"
  # These need the files and libraries that lie outside the bundle.
  "$etrace" docs agents >/dev/null
  "$etrace" prompt daily >/dev/null
  "$etrace" checkpoint >/dev/null
  unset ETRACE_CONFIG ETRACE_NOW
  echo "installed from $1: works"
}

npm pack --pack-destination "$work" --silent >/dev/null
npm install --global --prefix "$work/tarball" "${quiet[@]}" "$work"/etrace-*.tgz
first_day tarball
packed=$(wc -c "$work"/etrace-*.tgz | cut -d' ' -f1) installed=$(du -sk "$work/tarball" | cut -f1)
echo "packed: $packed bytes, of at most 3,000,000; installed: $installed KiB, of at most 24,400 (25 MB)"
[ "$packed" -le 3000000 ]
[ "$installed" -le 24400 ]

git clone -q . "$work/clone"
npm install --global --install-links --prefix "$work/git" "${quiet[@]}" "git+file://$work/clone"
first_day git

cd "$work/clone"
npm start --silent >"$work/shown"
grep -q 'Your words' "$work/shown"
npm start --silent -- validate >"$work/shown"
grep -q '"ok":true' "$work/shown"
echo "npm start on a bare clone: works"

npm install --global --prefix "$work/folder" "${quiet[@]}" .
first_day folder
