/** The three ways in which a command changes a note. */
import * as z from 'zod'
import { compactDay, type Day } from '../core/days.ts'
import { EtraceError } from '../core/errors.ts'
import { StoredDay } from '../core/fields.ts'
import { sha256 } from '../core/hash.ts'
import { HEADINGS } from '../document/headings.ts'
import {
  type AiKey,
  type BlockKey,
  blockText,
  holdsMarker,
  inertLines,
  type Note,
  normalText,
  type PersonKey,
} from '../document/note.ts'
import { withCompactTables, wordingOf } from '../document/wording.ts'
import { nextId } from './ids.ts'
import { defineLog, type Journal, type Transaction } from './journal.ts'
import { newNote, sidecarTemplate } from './template.ts'

/** What etrace last wrote into each AI block, so that it can tell when the person has typed there. */
export const blockLog = defineLog({
  name: 'blocks',
  prose: [],
  schema: () =>
    z.object({
      id: z.string(),
      date: StoredDay,
      block: z.string(),
      hash: z.string(),
      wording: z.string().optional(),
      /** It went into a sidecar, beside a note of the person's that it may quote. */
      beside: z.boolean().optional(),
      written_at: z.string(),
    }),
  dayOf: (record) => record.date,
})

const shortHash = (text: string) => sha256(text).slice(0, 16)

/** The hash of what a block says, as `note write --expect` takes it. A formatter does not change it. */
export const blockHash = (text: string): string => shortHash(wordingOf(text))

/** The times that etrace wrote this text into a block. A record without `wording` knows only the exact text. */
export function writesOf(folder: Journal, day: Day, key: string, text: string) {
  const normal = normalText(text)
  const unformatted = withCompactTables(normal)
    .replace(/\b_|_\b/g, '*')
    .replace(/(?<=\S)\n\n(?=- |1\. )/g, '\n')
  const hashes = [normal, unformatted].map(shortHash)
  return folder
    .records(blockLog, day)
    .filter(({ block, hash, wording }) => block === key && (hashes.includes(hash) || wording === blockHash(text)))
}

export function requireNote(folder: Journal, day: Day): Note {
  const note = folder.note(day)
  if (note) return note
  if (folder.isEvicted(day))
    throw new EtraceError('not_found', `date: ${folder.notePath(day)} is in iCloud and not on this disk; download it`)
  throw new EtraceError('not_found', `date: no note for ${day}; run "etrace note new ${day}"`)
}

/** Whether the person has a note for the day. A sidecar is none. */
export const hasOwnNote = (folder: Journal, day: Day): boolean => folder.noteFiles(day).includes(folder.notePath(day))

/** Makes the person's note unless it exists, and says whether it did. */
export function ensureNote(tx: Transaction, day: Day): boolean {
  if (tx.whole.note(day) && hasOwnNote(tx, day)) return false
  tx.editNote(day, { op: 'create', text: newNote(tx, day) })
  return true
}

/** Makes the file that a block goes into, unless it exists: the note, or its sidecar. */
export function ensureFileFor(tx: Transaction, day: Day, key: BlockKey): void {
  const path = tx.notePath(day, key)
  if (path === tx.notePath(day)) ensureNote(tx, day)
  else if (!tx.noteFiles(day).includes(path)) tx.editNote(day, { op: 'create', text: sidecarTemplate(tx) }, path)
}

/** For `note` and `note new`. Among the person's own notes, an agent gets only the sidecar. */
export function openDay(tx: Transaction, day: Day): { path: string; created: boolean } {
  if (!tx.settings.sidecar || tx.caller === 'owner') return { created: ensureNote(tx, day), path: tx.notePath(day) }
  const created = !tx.note(day)
  if (created) ensureFileFor(tx, day, 'ai:headline')
  return { created, path: tx.noteFiles(day)[0] ?? tx.notePath(day) }
}

/** Keeps text that is about to be replaced under `recovered/`, and returns its path. */
export function keepInRecovered(tx: Transaction, name: string, content: string | Uint8Array): string {
  const path = `recovered/${name}-${sha256(content).slice(0, 8)}.md`
  tx.writeFile(path, content)
  return path
}

/** Replaces an AI block's text. Anything in it that etrace did not write may be the person's, and is kept first. */
export function writeAiBlock({ whole: tx }: Transaction, day: Day, key: AiKey, text: string): void {
  if (holdsMarker(text)) throw new EtraceError('invalid_input', 'text: holds a "<!-- trace:" marker; leave it out')
  const note = requireNote(tx, day)
  const old = blockText(note, key)
  if (old === normalText(text) && note.problems.length === 0) return
  const ours = writesOf(tx, day, key, old).length > 0
  const block = note.blocks.find((candidate) => candidate.key === key)
  if (block && old !== '' && !ours) {
    const kept = keepInRecovered(
      tx,
      `${compactDay(day)}-${key.slice(3)}`,
      note.bytes.subarray(block.contentStart, block.end),
    )
    tx.warn(`${tx.notePath(day, key)}: ${key} held text that this etrace did not write; it is kept in ${kept}`)
  }
  const { language, note_template } = tx.settings
  ensureFileFor(tx, day, key)
  tx.editNote(day, { op: 'set', key, heading: HEADINGS[key][language], text })
  if (key === 'ai:questions' && note_template === 'plain')
    tx.editNote(day, { op: 'open', key: 'user:feedback', heading: HEADINGS['user:feedback'][language] })
  recordBlock(tx, day, key, text)
}

/** Notes that the block's text is etrace's. */
export function recordBlock(tx: Transaction, day: Day, key: string, text: string): void {
  const id = nextId(tx, blockLog, 'B', day)
  const hashes = { hash: shortHash(normalText(text)), wording: blockHash(text) }
  const beside = tx.settings.sidecar && hasOwnNote(tx, day) && { beside: true }
  tx.append(blockLog, { id, date: day, block: key, ...hashes, ...beside, written_at: tx.clock.timestamp })
}

/**
 * Adds the person's own words to one of their blocks, making the note if need be, and returns them as stored.
 * Only a command that declares `personsText: 'inserts'` gets this past the guard.
 */
export function addPersonsText(
  tx: Transaction,
  day: Day,
  key: PersonKey,
  words: string,
  list: boolean | 'in time order' = false,
): string {
  const text = inertLines(words)
  const { language, note_heading, day_starts_at } = tx.settings
  const under = key === 'user:journal' ? note_heading : undefined
  const dayStartsAt = list === 'in time order' ? day_starts_at : undefined
  ensureFileFor(tx, day, key)
  tx.editNote(day, { op: 'insert', key, heading: HEADINGS[key][language], text, list: !!list, under, dayStartsAt })
  return text
}
