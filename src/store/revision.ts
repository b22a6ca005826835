/**
 * `store_revision`: `LOGS.SCOPE.NOTES`. LOGS digests the state of every log and of rules.json, SCOPE names the days
 * whose notes the issuing call read, and NOTES digests those notes. So any command can test any revision.
 */
import { join } from 'node:path'
import { crc32 } from 'node:zlib'
import { type Day, dayFromNumber, dayNumber, eachDay, isDay } from '../core/days.ts'
import { EtraceError } from '../core/errors.ts'
import { namesIn, readIfAny, statIfAny } from './disk.ts'
import type { Shelf } from './shelf.ts'

/** The fingerprint of each note that a call read. */
export type NotesRead = Map<Day, string>

/** Past this, a scope is every note from its first day to its last, which keeps the token short. */
const MOST_RUNS = 24
const MOST_DAYS = 40_000
/** Makes every day's number positive. */
const YEAR_ZERO = 719_528

/** Two checksums, forwards and backwards, give 64 bits without loading a cryptography library. */
function digest(parts: string[]): string {
  const bytes = Buffer.from(parts.join())
  return crc32(bytes).toString(36) + crc32(bytes.reverse()).toString(36)
}

/** Of a day's files. */
export const fingerprint = (...files: Buffer[]): string =>
  files.map((bytes) => `${bytes.length}:${crc32(bytes)}`).join() || 'absent'

function fileState(path: string): string {
  const stat = statIfAny(path)
  return `${stat?.size}:${stat?.mtimeMs}:${stat?.ino}`
}

export function logsState(root: string): string {
  const names = namesIn(join(root, 'data')).filter((name) => name.endsWith('.jsonl') || name === 'rules.json')
  return digest(names.sort().map((name) => name + fileState(`${root}/data/${name}`)))
}

const spanState = (root: string, shelf: Shelf, from: Day, to: Day) =>
  digest(shelf.days(from, to).map((day) => day + shelf.candidates(day).map((path) => fileState(`${root}/${path}`))))

const encode = (number: number) => (number + YEAR_ZERO).toString(36)
const decode = (text: string) => dayFromNumber(Number.parseInt(text, 36) - YEAR_ZERO)

export function issueRevision(root: string, shelf: () => Shelf, logs: string, read: NotesRead): string {
  const days = [...read.keys()].sort()
  const runs: [number, number][] = []
  for (const number of days.map(dayNumber)) {
    const run = runs.at(-1)
    if (run?.[1] === number - 1) run[1] = number
    else runs.push([number, number])
  }
  const [first, last] = [days[0], days.at(-1)]
  if (first && last && (runs.length > MOST_RUNS || days.length > MOST_DAYS)) {
    return `${logs}.${encode(dayNumber(first))}+${encode(dayNumber(last))}.${spanState(root, shelf(), first, last)}`
  }
  const scope = runs.map(([from, to]) => (from === to ? encode(from) : `${encode(from)}-${encode(to)}`)).join('_')
  return `${logs}.${scope}.${digest(days.map((day) => day + read.get(day)))}`
}

/** The present digest of the notes in a scope; undefined if it is none that etrace issues. */
function notesState(root: string, shelf: Shelf, scope: string): string | undefined {
  if (!/^(\w{2,5}\+\w{2,5}|[a-z0-9]{2,5}([-_][a-z0-9]{2,5}){0,60})?$/.test(scope)) return undefined
  const runs = scope ? scope.split('_').map((run) => run.split(/[-+]/).map(decode)) : []
  if (!runs.flat().every(isDay)) return undefined
  const spans = runs.map(([from = '', to = from]) => ({ from, to }))
  if (spans[0] && scope.includes('+')) return spanState(root, shelf, spans[0].from, spans[0].to)
  if (spans.reduce((sum, { from, to }) => sum + Math.abs(dayNumber(to) - dayNumber(from)), 0) > MOST_DAYS)
    return undefined
  const days = spans.flatMap(({ from, to }) => eachDay(from, to))
  const filesOf = (day: Day) => shelf.candidates(day).flatMap((path) => readIfAny(`${root}/${path}`) ?? [])
  return digest(days.map((day) => day + fingerprint(...filesOf(day))))
}

export function requireRevision(root: string, shelf: Shelf, revision: string): void {
  const [, logs, scope = '!', notes] = /^([a-z0-9]+)\.([-+_a-z0-9]*)\.([a-z0-9]+)$/.exec(revision.trim()) ?? []
  const present = /\+.*_|_.*\+/.test(scope) ? undefined : notesState(root, shelf, scope)
  if (present === notes && logs === logsState(root)) return
  const cause =
    present === undefined
      ? 'this is no revision of this folder'
      : `${present === notes ? 'records were added' : 'a note was saved'} since that revision`
  const hint = 'read again, as with "etrace note context", and pass the store_revision of that result'
  throw new EtraceError('stale_revision', `expect_revision: ${cause}; nothing was written`, hint)
}
