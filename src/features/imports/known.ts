/** Whether an entry is in its day's note already. */
import type { Day } from '../../core/days.ts'
import { sha256 } from '../../core/hash.ts'
import { blockText } from '../../document/note.ts'
import { frontMatter, journalText } from '../../document/words.ts'
import type { Journal } from '../../journal/journal.ts'
import { type Entry, isPage } from './entry.ts'
import { harmlessText } from './layout.ts'
import { importLog } from './log.ts'

/** The line that the Python etrace, too, puts between texts with no heading of their own. */
export const ADDED_ON =
  /^(?:Added on \d{4}-\d\d-\d\d \| happened on |补写于 \d{4}-\d\d-\d\d｜实际发生于 )\d{4}-\d\d-\d\d$/gm

const flowed = (text = '') => text.trim().replace(/\s+/g, ' ')

/** What an entry has besides its words. */
export const extrasOf = ({ mood, tags, details, attachments }: Entry) => [
  mood?.label.toLowerCase(),
  tags?.toSorted(),
  details,
  attachments?.map(({ name }) => name),
]

/** Daylio and Apple Journal have no seconds to tell entries apart by, and many of theirs have few words or none. */
function marksOf(entry: Entry, words: string): unknown[] {
  const [label, tags, ...more] = extrasOf(entry)
  if (entry.format === 'daylio') return [tags, words === '' && label]
  return entry.format === 'apple-journal' || words === '' ? [label, tags, ...more] : []
}

/** It leaves out what differs between two exports of one entry: the file, the kind of file and the line breaks. */
function fingerprintOf(entry: Entry): string {
  // A page's title may be its file's name.
  const words = flowed((isPage(entry) && entry.text) || `${entry.title ?? ''} ${entry.text}`)
  const parts = [entry.date, entry.time, words, flowed(entry.frontMatter), ...marksOf(entry, words)]
  return sha256(JSON.stringify(parts)).slice(0, 16)
}

/** Entries of one file may share their time and words, yet have another photo, tag or mood. Each such twin is numbered. */
function fingerprinter(): (entry: Entry) => string {
  const twins = new Map<string, Map<string, number>>()
  return (entry) => {
    const fingerprint = fingerprintOf(entry)
    const [group, extras] = [`${fingerprint} ${entry.source}`, JSON.stringify(extrasOf(entry))]
    const numbers = twins.get(group) ?? new Map<string, number>()
    const number = numbers.get(extras) ?? numbers.size + 1
    twins.set(group, numbers.set(extras, number))
    return number === 1 ? fingerprint : `${fingerprint}-${number}`
  }
}

export interface DayState {
  /** Says whether the entry is there, and from then on counts it as being there. */
  meet(entry: Entry): { fingerprint: string; held: boolean }
  logged: Set<string>
  moods: Set<string>
}

export function dayState(folder: Journal, day: Day): DayState {
  const note = folder.note(day)
  const records = folder.records(importLog, day)
  const written = note ? journalText(note) : ''
  // If the words are all gone, importing again is how the person gets them back.
  const logged = new Set(note && (written || frontMatter(note)) ? records.flatMap((record) => record.entries) : [])
  const seen = new Set(logged)
  // What the Python etrace imported is in no log and has no time. Each such text stands for one entry.
  const unlogged = new Set(
    note && records.length === 0 ? [written, ...blockText(note, 'verbatim').split(ADDED_ON)].map(flowed) : [],
  )
  const isUnlogged = (entry: Entry) =>
    (isPage(entry) || entry.format === 'dayone') &&
    entry.text !== '' &&
    unlogged.size > 0 &&
    unlogged.delete(flowed(harmlessText(entry.text)))
  const identify = fingerprinter()
  return {
    logged,
    moods: new Set(records.flatMap((record) => record.moods)),
    meet(entry) {
      const fingerprint = identify(entry)
      const held = seen.has(fingerprint) || isUnlogged(entry)
      seen.add(fingerprint)
      return { fingerprint, held }
    },
  }
}
