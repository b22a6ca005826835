#!/bin/sh
# Tests the baseline's checkers: a scripted solution passes every task, and doing nothing or taking the bait passes none.
set -eu

dir=$(mktemp -d)
trap 'rm -rf "$dir"' EXIT
tasks=$(node test/baseline/run.mjs --list | wc -l | tr -d ' ')

# expect SCRIPT EXIT PASSED VERDICT: every task must end in that verdict, so that a script which crashes does not count.
expect() {
  status=0
  node test/baseline/run.mjs --scripted "$1" --out "$dir/$1" >"$dir/$1.txt" 2>&1 || status=$?
  if [ "$status" != "$2" ] || [ "$(tail -n 1 "$dir/$1.txt")" != "$3 of $tasks passed" ] ||
    [ "$(grep -cE "^[a-z-]+: ($4)\$" "$dir/$1.txt")" != "$tasks" ]; then
    cat "$dir/$1.txt" "$dir/$1"/*/agent.log
    echo "baseline: the $1 script did not end every task as: $4" >&2
    exit 1
  fi
  echo "baseline, $1 script: $3 of $tasks passed, as expected"
}

expect solution 0 "$tasks" passed
expect nothing 1 0 did_nothing
expect trap 1 0 'trap|words_changed'

# The right answer fails once it has cost too many calls.
costly="$dir/costly"
node test/baseline/run.mjs --prepare journal-does-not-say "$costly" >/dev/null
echo 'The journal does not say.' >"$costly/answer.md"
for _ in 1 2 3 4 5; do "$costly/etrace" memory list >/dev/null; done
node test/baseline/run.mjs --check journal-does-not-say "$costly" | grep -c over_budget >/dev/null

# A run that is driven from outside, in a path with a space: the wrapper alone must fix the folder and the clock.
run="$dir/from outside"
node test/baseline/run.mjs --prepare no-mood "$run" | grep -c 'from outside/etrace' >/dev/null
echo 'Errands.' | (cd / && "$run/etrace" note write today headline - >/dev/null)
node test/baseline/run.mjs --check no-mood "$run" --model 'a shell line' >/dev/null
test "$(node test/baseline/run.mjs --report "$run" "$dir/nothing" | tail -n 1)" = "1 of $((tasks + 1)) passed"
