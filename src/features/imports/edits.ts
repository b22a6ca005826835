/** An entry that was edited in its app after it came in: finding the earlier import, and putting the new in its place. */
import { compactDay, type Day } from '../../core/days.ts'
import { sha256 } from '../../core/hash.ts'
import { splitFrontMatter } from '../../document/front-matter.ts'
import { type Note, parseNote, withLf } from '../../document/note.ts'
import { isPrivateNote } from '../../document/private.ts'
import type { Journal, Transaction } from '../../journal/journal.ts'
import { keepInRecovered } from '../../journal/write.ts'
import { areAlike, type Entry } from './entry.ts'
import { dayState, extrasOf } from './known.ts'
import { isPrivate } from './layout.ts'
import { importLog, type Origin } from './log.ts'

export const shortHash = (value: unknown): string => sha256(JSON.stringify(value)).slice(0, 12)

/** An entry without an id is known by where it stands: its program or file, and its minute. */
const placeOf = ({ format, origin, time }: Entry) => shortHash([origin ?? format, time?.slice(0, 5)])
const idOf = ({ format, id }: Entry) => id && shortHash([format, id])

/** Exports of one diary differ in their extras, so those count only for an entry that has an id. */
const versionOf = (entry: Entry, fingerprint: string) =>
  shortHash([fingerprint, Boolean(isPrivate(entry)), entry.id && [extrasOf(entry), entry.starred]])

export const originOf = (entry: Entry, fingerprint: string, text: string): Origin => ({
  entry: fingerprint,
  place: placeOf(entry),
  id: idOf(entry),
  modified: entry.modified,
  version: versionOf(entry, fingerprint),
  text: shortHash(text),
  chars: text.length,
})

/** The day that each id was last imported to. An edit may change an entry's date. */
export type DaysById = Map<string, Day>

export function daysById(folder: Journal): DaysById {
  const days: DaysById = new Map()
  for (const { date, origins = [] } of folder.scan(importLog)) for (const { id } of origins) if (id) days.set(id, date)
  return days
}

const originsOn = (folder: Journal, day: Day) => folder.records(importLog, day).flatMap(({ origins = [] }) => origins)

/** Where in a note's text the import stands, if it is as it was written. */
function startOf(text: string, { text: hash, chars }: Origin): number | undefined {
  if (chars === 0) return undefined
  for (const { index } of text.matchAll(/(?<=\n)[^\n]/g)) {
    const endsParagraph = /^(?:\n\n|\n?$|\n<!)/.test(text.slice(index + chars, index + chars + 3))
    if (endsParagraph && shortHash(text.slice(index, index + chars)) === hash) return index
  }
  return undefined
}

export interface Earlier {
  day: Day
  origin: Origin
}

export interface Step {
  entry: Entry
  fingerprint: string
  /** `outdated` is an older version of what has come in. */
  state: 'new' | 'held' | 'edited' | 'outdated'
  earlier?: Earlier
  /** The record of this very version, if it has come in. */
  origin?: Origin
}

/** What each of a day's entries is to the journal. */
export function planDay(folder: Journal, day: Day, entries: Entry[], imported: DaysById) {
  const known = dayState(folder, day)
  const met = entries.map((entry) => ({ entry, ...known.meet(entry) }))
  const origins = known.logged.size > 0 ? originsOn(folder, day) : []
  const byFingerprint = new Map(origins.map((origin) => [origin.entry, origin]))
  const present = new Set(met.map(({ fingerprint }) => fingerprint))
  const absent = new Set(origins.filter(({ entry }) => !present.has(entry)))
  const newest = new Map<string | undefined, number>()
  for (const { id, modified = 0 } of entries) if (id) newest.set(id, Math.max(modified, newest.get(id) ?? 0))

  function byId({ entry, fingerprint, held }: (typeof met)[number]): Partial<Step> | undefined {
    const [id, modified = Number.NaN] = [idOf(entry), entry.modified]
    if (!id) return undefined
    const from = imported.get(id) ?? day
    const versions = (from === day ? origins : originsOn(folder, from)).filter((origin) => origin.id === id)
    const origin = versions.at(-1)
    if (modified < Math.max(origin?.modified ?? 0, newest.get(entry.id) ?? 0)) return held ? {} : { state: 'outdated' }
    if (!origin) return undefined
    const version = versionOf(entry, fingerprint)
    const isNewer = modified > (origin.modified ?? Number.NaN)
    const wasSeen = held && (from !== day || versions.some((each) => each.version === version))
    const sharesItsId = origin.entry !== fingerprint && present.has(origin.entry) && !isNewer
    if (origin.version === version || (wasSeen && !isNewer) || sharesItsId) return {}
    return { state: 'edited', earlier: { day: from, origin } }
  }

  function byPlace({ entry, fingerprint, held }: (typeof met)[number]): Partial<Step> | undefined {
    if (origins.length === 0) return undefined
    const place = placeOf(entry)
    const there = origins.filter((origin) => origin.place === place && !(origin.id && entry.id))
    const same = there.findLast((origin) => origin.entry === fingerprint)
    const becamePrivate = same && !same.id && isPrivate(entry) && same.version !== versionOf(entry, fingerprint)
    const text = held ? '' : withLf(folder.note(day)?.bytes.toString() ?? '')
    const isEarlier = (origin: Origin) => {
      const start = absent.has(origin) ? startOf(text, origin) : undefined
      const words = start === undefined ? '' : text.slice(start, start + origin.chars)
      return areAlike(words.replace(/^### [\d:]* ?★?/, ''), `${entry.title ?? ''} ${entry.text}`)
    }
    const origin = held ? becamePrivate && same : there.findLast(isEarlier)
    if (!origin) return undefined
    absent.delete(origin)
    return { state: 'edited', earlier: { day, origin } }
  }

  const steps = met.map(
    (each): Step => ({
      ...each,
      state: each.held ? 'held' : 'new',
      origin: byFingerprint.get(each.fingerprint),
      ...(byId(each) ?? byPlace(each)),
    }),
  )

  /** Whether a new entry stands where an earlier import stood that its source no longer has. */
  function mayBeEdited(entry: Entry): boolean {
    if ([...known.logged].every((fingerprint) => present.has(fingerprint))) return false
    if (origins.length > 0)
      return [...absent].some((origin) => origin.place === placeOf(entry) && !(origin.id && entry.id))
    return Boolean(entry.time && folder.note(day)?.bytes.includes(`### ${entry.time.slice(0, 5)}`))
  }
  return { steps, known, mayBeEdited }
}

/** The note with other text, and other front matter if the import had put some there. Undefined if it was touched. */
function withReplaced(note: Note, origin: Origin, words: string, yaml?: string): Note | undefined {
  const text = withLf(note.bytes.toString())
  const bytesOf = (lines: string) => Buffer.from(lines.replaceAll('\n', note.eol))
  const start = startOf(text, origin)
  if (start === undefined || !bytesOf(text).equals(note.bytes)) return undefined
  const after = text.slice(start + origin.chars)
  let next = text.slice(0, start) + words + (words ? after : after.replace(/^\n\n?/, ''))
  if (origin.top) {
    const top = splitFrontMatter(next)
    if (shortHash(top.yaml) !== origin.top) return undefined
    next = (yaml ? `---\n${yaml}---\n` : '') + top.body
  }
  const replaced = parseNote(bytesOf(next))
  // The person may have written more in it, trusting that the note is private.
  return isPrivateNote(note) && !isPrivateNote(replaced) ? undefined : replaced
}

/** Says whether the earlier import was untouched, and so is replaced. The note as it was goes to `recovered/`. */
export function replaceEarlier(tx: Transaction, { day, origin }: Earlier, words: string, yaml?: string): boolean {
  return tx.noteFiles(day).some((path) => {
    const note = parseNote(tx.readFile(path) ?? Buffer.alloc(0))
    const replaced = note.problems.length === 0 && withReplaced(note, origin, words, yaml)
    if (!replaced) return false
    keepInRecovered(tx, `${compactDay(day)}-before-import`, note.bytes)
    tx.editNote(day, { op: 'replace', latin1: replaced.bytes.toString('latin1') }, path)
    return true
  })
}
