#!/bin/sh
# Checks the generated scheduler files with each scheduler's own tool, and runs the cron line. Installs no schedule.
set -eu

if ! { command -v crontab && command -v systemd-analyze && command -v plistutil; } >/dev/null; then
  [ "$(id -u)" = 0 ] && sudo= || sudo=sudo
  $sudo apt-get update -qq
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends cron systemd libplist-utils
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
home="$scratch/it's \"100%\" mine"
out="$home/jobs"
bin="$PWD/dist/etrace.cjs"
export ETRACE_NOW=2026-03-02T19:35:00Z
etrace() { node "$bin" "$@" --config "$home/journal/trace.toml"; }

node "$bin" init --dir "$home/journal" --timezone UTC >/dev/null
etrace note add 'A day to score.' >/dev/null
printf '[tasks]\ncalibrate = false\n' >"$home/journal/trace.local.toml"
cat >>"$home/journal/trace.local.toml" <<'TOML'
[agent]
command = ["sh", "-c", "echo Scored by the cron line | etrace note write $ETRACE_DATE headline -"]
TOML
for target in cron systemd launchd; do etrace schedule --target "$target" --out "$out" >/dev/null; done

cd "$out"
crontab -n etrace.crontab
plistutil -i local.etrace-*.plist -f bin -o "$scratch/plist.bin"
plistutil -i "$scratch/plist.bin" -f xml | grep -q '<string>tick</string>'
mkdir "$scratch/units"
cp etrace-*.service etrace-*.timer "$scratch/units"
systemd-analyze verify --recursive-errors=no "$scratch"/units/*

# As cron does it: the five time fields go, and \% becomes %.
line=$(sed -n 's/\\%/%/g; s|^\*/5 \* \* \* \* ||p' etrace.crontab)
env -i PATH=/usr/bin:/bin ETRACE_NOW="$ETRACE_NOW" /bin/sh -c "$line" || { cat etrace-tick.log; exit 1; }
grep -q 'Scored by the cron line' "$home/journal/journal/2026-03-02.md"
echo 'schedulers: ok'
