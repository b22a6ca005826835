// Holds the folder against what was acknowledged. It reads the files itself, and trusts nothing that etrace says.
import assert from 'node:assert/strict'
import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { WRITERS } from './writers.mjs'

const read = (path) => (existsSync(path) ? readFileSync(path, 'utf8') : '')
const textsIn = (folder) => (existsSync(folder) ? readdirSync(folder).map((name) => read(join(folder, name))) : [])
const occurrences = (text, token) => text.split(token).length - 1

function counter(root, note) {
  const log = (name) => read(join(root, 'data', `${name}.jsonl`))
  return (place, token) => {
    if (place === 'note') return occurrences(note, token)
    if (place === 'rules') return occurrences(read(join(root, 'data/rules.json')), `"id": "${token}"`)
    const needle = place === 'blocks' ? createHash('sha256').update(token).digest('hex').slice(0, 16) : token
    return log(place)
      .split('\n')
      .filter((line) => line.includes(needle)).length
  }
}

/** Returns how many of the writes are stored, and how many lines the editor itself saved over. */
export function audit(root, date, writes, saves) {
  const note = read(join(root, 'journal', `${date}.md`))
  const kept = [note, ...textsIn(join(root, 'recovered')), ...textsIn(join(root, '.etrace/aside'))].join('\n')
  const count = counter(root, note)
  const tally = { stored: 0, savedOver: 0 }
  for (const { token } of saves) {
    assert(kept.includes(token), `the person's words ${token} are gone`)
    assert(occurrences(note, token) <= 1, `the person's words ${token} are doubled`)
  }
  for (const { kind, token, acknowledged, started, ended } of writes) {
    const parts = Object.entries(WRITERS[kind].parts).map(([place, expected]) => ({
      place,
      expected,
      found: count(place, token),
    }))
    if (!acknowledged && parts.every(({ found }) => found === 0)) continue
    // Only a save that overlapped the write, and began from a copy without it, can have undone it.
    const wasSavedOver = saves.some(
      (save) => save.ended >= started && save.started <= ended && !save.held.includes(token),
    )
    const wrong = parts.filter(
      ({ place, expected, found }) => found !== expected && !(place === 'note' && found === 0 && wasSavedOver),
    )
    assert.deepEqual(
      wrong,
      [],
      `${kind} ${token} (${acknowledged ? 'acknowledged' : 'not acknowledged'}) is not there whole and once`,
    )
    tally.stored += 1
    tally.savedOver += parts.filter(({ found }) => found === 0).length
  }
  return tally
}
