/** Adds one day's entries to its note, and their moods to the readings. */
import { posix } from 'node:path'
import type { Day } from '../../core/days.ts'
import { blockText } from '../../document/note.ts'
import { nextId } from '../../journal/ids.ts'
import type { Journal, Transaction } from '../../journal/journal.ts'
import { noteTemplate } from '../../journal/template.ts'
import { addPersonsText } from '../../journal/write.ts'
import { type Attachment, type Entry, type Format, type Skip, skipOf } from './entry.ts'
import { dayState } from './known.ts'
import { entryText, harmlessText, headingOf } from './layout.ts'
import { importLog } from './log.ts'
import { type MoodMap, readMood, storeMood } from './moods.ts'

export interface Row {
  date: Day
  source: string
  chars: number
  /** Whether this entry made the day's note. */
  created: boolean
  status: 'added' | 'already there' | 'would add'
  time: string | null
  format: Format
}

export interface Outcome {
  rows: Row[]
  skipped: Skip[]
  moods: number
  /** One for each entry that has it. */
  unknownMoods: string[]
}

export const noOutcome = (): Outcome => ({ rows: [], skipped: [], moods: 0, unknownMoods: [] })

/** A dry run may stage a batch twice, so each batch has an outcome of its own, which is added when it is through. */
export function addOutcome(total: Outcome, batch: Outcome): void {
  total.rows = total.rows.concat(batch.rows)
  total.skipped = total.skipped.concat(batch.skipped)
  total.unknownMoods = total.unknownMoods.concat(batch.unknownMoods)
  total.moods += batch.moods
}

const codePoints = (text: string) => text.length - (text.match(/[\ud800-\udbff][\udc00-\udfff]/g)?.length ?? 0)

export const rowOf = (entry: Entry, added: boolean, created: boolean): Row => ({
  date: entry.date,
  source: entry.source,
  chars: codePoints(entry.text),
  created,
  status: added ? 'added' : 'already there',
  time: entry.time?.slice(0, 5) ?? null,
  format: entry.format,
})

/** Why nothing can be added to the day's note. */
export function noteProblem(folder: Journal, day: Day): string | undefined {
  const [problem] = folder.note(day)?.problems ?? []
  return problem && `${folder.notePath(day)} line ${problem.line}: ${problem.message}; mend it, and import again`
}

const linkFromNote = (folder: Journal, day: Day, path: string): string =>
  posix.relative(posix.dirname(`/${folder.notePath(day)}`), `/${path}`)

function addText(tx: Transaction, day: Day, entries: Entry[], places: Map<Attachment, string>): void {
  const { language } = tx.settings
  const note = tx.note(day)
  // Front matter works only at the top of a file, which is ours to fill only in a new note.
  const atTop = note ? undefined : entries.find((entry) => entry.frontMatter)
  if (atTop) {
    const top = harmlessText(`---\n${atTop.frontMatter}\n---\n`)
    tx.editNote(day, { op: 'create', text: top + noteTemplate(day, tx.preset, language) })
  }
  const linkTo = (attachment: Attachment) => {
    const path = places.get(attachment)
    return path && linkFromNote(tx, day, path)
  }
  const { today } = tx.clock
  const addedOn = language === 'zh' ? `补写于 ${today}｜实际发生于 ${day}` : `Added on ${today} | happened on ${day}`
  const texts: string[] = []
  const opensBlock = !note || blockText(note, 'verbatim') === ''
  for (const entry of entries) {
    const text = entryText(
      entry === atTop ? { ...entry, frontMatter: undefined, private: false } : entry,
      language,
      linkTo,
    )
    if (text === '') continue
    if (headingOf(entry) === '' && !(opensBlock && texts.length === 0)) texts.push(addedOn)
    texts.push(text)
  }
  if (texts.length > 0) addPersonsText(tx, day, 'verbatim', texts.join('\n\n'))
}

export function writeDay(
  tx: Transaction,
  day: Day,
  entries: Entry[],
  given: { moods: MoodMap; places: Map<Attachment, string> },
  outcome: Outcome,
): void {
  const state = dayState(tx, day)
  const problem = noteProblem(tx, day)
  const isNew = !tx.note(day)
  const fresh: Entry[] = []
  const record = { entries: new Set<string>(), moods: new Set<string>() }
  for (const entry of entries) {
    const { fingerprint, held } = state.meet(entry)
    if (problem && !state.logged.has(fingerprint)) {
      outcome.skipped.push(skipOf(entry, problem))
      continue
    }
    outcome.rows.push(rowOf(entry, !held, !held && isNew && fresh.length === 0))
    if (!held) fresh.push(entry)
    if (!state.logged.has(fingerprint)) record.entries.add(fingerprint)
    if (!entry.mood || state.moods.has(fingerprint) || record.moods.has(fingerprint)) continue
    const { levels, unknown } = readMood(entry, given.moods, tx.preset.pad)
    outcome.unknownMoods.push(...unknown.slice(0, 20))
    if (levels && storeMood(tx, entry, entry.mood, levels)) record.moods.add(fingerprint)
    else if (levels) tx.warn(`${day}: more than 60 moods in one hour; the rest are kept as text only`)
  }
  if (fresh.length > 0) addText(tx, day, fresh, given.places)
  outcome.moods += record.moods.size
  if (record.entries.size + record.moods.size === 0) return
  const id = nextId(tx, importLog, 'I', day)
  tx.append(importLog, {
    id,
    date: day,
    entries: [...record.entries],
    moods: [...record.moods],
    imported_at: tx.clock.timestamp,
  })
}
