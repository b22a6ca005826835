/** Adds one day's entries to its note, and their moods to the readings. */
import { posix } from 'node:path'
import type { Day } from '../../core/days.ts'
import { splitFrontMatter } from '../../document/front-matter.ts'
import { blockText, withLf } from '../../document/note.ts'
import { isPrivateNote, privacyOfText } from '../../document/private.ts'
import { privateWordsTest } from '../../document/public-note.ts'
import { nextId } from '../../journal/ids.ts'
import type { Journal, Transaction } from '../../journal/journal.ts'
import { newNote } from '../../journal/template.ts'
import { addPersonsText } from '../../journal/write.ts'
import type { Erasure } from '../forget/log.ts'
import { type DaysById, type Earlier, originOf, planDay, replaceEarlier, type Step, shortHash } from './edits.ts'
import { type Attachment, type Entry, type Format, type Skip, skipOf } from './entry.ts'
import { withoutForgotten } from './forgotten.ts'
import { entryText, harmlessText, headingOf } from './layout.ts'
import { importLog, type Origin } from './log.ts'
import { type MoodMap, moodKey, readMood, retractMood, storeMood } from './moods.ts'

export interface Row {
  date: Day
  source: string
  chars: number
  /** Whether this entry made the day's note. */
  created: boolean
  status: 'added' | 'updated' | 'already there' | 'would add' | 'would update'
  time: string | null
  format: Format
}

export interface Outcome {
  rows: Row[]
  skipped: Skip[]
  /** Edited entries that stand beside their earlier import. */
  keptBoth: Skip[]
  moods: number
  /** One for each entry that has it. */
  unknownMoods: string[]
}

export const noOutcome = (): Outcome => ({ rows: [], skipped: [], keptBoth: [], moods: 0, unknownMoods: [] })

/** A dry run may stage a batch twice, so each batch has an outcome of its own, which is added when it is through. */
export function addOutcome(total: Outcome, batch: Outcome): void {
  for (const row of batch.rows) total.rows.push(row)
  for (const key of ['skipped', 'keptBoth'] as const) for (const skip of batch[key]) total[key].push(skip)
  for (const label of batch.unknownMoods) total.unknownMoods.push(label)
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

interface Given {
  moods: MoodMap
  places: Map<Attachment, string>
  imported: DaysById
  erasures: Erasure[]
}

const moodHash = ({ mood, time }: Entry) => shortHash([moodKey(mood?.label ?? ''), time?.slice(0, 5)])
const topOf = ({ frontMatter }: Entry) => frontMatter && harmlessText(`${frontMatter}\n`)

/** An entry's text and its record. Front matter that goes `atTop` of the note is not in the text. */
function rendered(tx: Transaction, { entry, fingerprint }: Step, given: Given, atTop: boolean) {
  const linkTo = (attachment: Attachment) => {
    const path = given.places.get(attachment)
    return path && linkFromNote(tx, entry.date, path)
  }
  // A backup has been through the erasures that it lacked.
  const kept = (text: string) => (entry.format === 'etrace' ? text : withoutForgotten(tx, given.erasures, entry, text))
  const top = atTop ? kept(topOf(entry) ?? '') || undefined : undefined
  const isCovered = top && entry.private && privacyOfText(`---\n${top}---\n`).whole
  const shown = top ? { ...entry, frontMatter: undefined, private: entry.private && !isCovered } : entry
  const text = kept(withLf(entryText(shown, tx.settings.language, linkTo))).trimEnd()
  return { text, top, origin: { ...originOf(entry, fingerprint, text), top: top && shortHash(top) } }
}

/** Returns the record of each entry. */
function addText(tx: Transaction, day: Day, steps: Step[], given: Given): Map<Step, Origin> {
  const { language } = tx.settings
  const note = tx.note(day)
  // Front matter works only at the top of a file, which is ours to fill only in a new note.
  const atTop = note ? undefined : steps.find(({ entry }) => entry.frontMatter)
  const { today } = tx.clock
  const addedOn = language === 'zh' ? `补写于 ${today}｜实际发生于 ${day}` : `Added on ${today} | happened on ${day}`
  const texts: string[] = []
  const origins = new Map<Step, Origin>()
  const opensBlock = !note || blockText(note, 'verbatim') === ''
  for (const step of steps) {
    const { text, top, origin } = rendered(tx, step, given, step === atTop)
    if (top) tx.editNote(day, { op: 'create', text: `---\n${top}---\n${splitFrontMatter(newNote(tx, day)).body}` })
    origins.set(step, origin)
    if (text === '') continue
    if (headingOf(step.entry) === '' && !(opensBlock && texts.length === 0)) texts.push(addedOn)
    texts.push(text)
  }
  if (texts.length > 0) addPersonsText(tx, day, 'verbatim', texts.join('\n\n'))
  return origins
}

/** Words that the person has made private here are as private in their new version. */
function keepPrivate(tx: Transaction, step: Step): void {
  const { day } = step.earlier ?? { day: step.entry.date }
  const note = tx.note(day)
  const isCovered = note && isPrivateNote(note) && day === step.entry.date
  if (note && !isCovered && privateWordsTest(note)(step.entry.text)) step.entry = { ...step.entry, private: true }
}

/** Takes an edited entry's earlier import out. Returns its record if the new text stands in that place. */
function replace(tx: Transaction, step: Step, earlier: Earlier, given: Given) {
  const isMoved = earlier.day !== step.entry.date
  const { text, top, origin } = rendered(tx, step, given, earlier.origin.top !== undefined)
  const replaced = isMoved ? replaceEarlier(tx, earlier, '') : replaceEarlier(tx, earlier, text, top)
  return { replaced, origin: replaced && !isMoved ? origin : undefined }
}

export function writeDay(tx: Transaction, day: Day, entries: Entry[], given: Given, outcome: Outcome): void {
  const { steps, known, mayBeEdited } = planDay(tx, day, entries, given.imported)
  const problem = noteProblem(tx, day)
  const isNew = !tx.note(day)
  const fresh: Step[] = []
  const origins = new Map<Step, Origin>()
  const readings = new Map<Step, string | undefined>()
  const record = { entries: new Set<string>(), moods: new Set<string>() }

  function writeMood(step: Step) {
    const { entry, fingerprint, earlier } = step
    if (earlier?.origin.reading) {
      const isSame = earlier.origin.mood === moodHash(entry) && earlier.day === day
      if (isSame) {
        readings.set(step, earlier.origin.reading)
        record.moods.add(fingerprint)
        return
      }
      retractMood(tx, earlier.origin.reading)
    } else if (known.moods.has(fingerprint) || record.moods.has(fingerprint)) return
    // A journal with a mood field reads it from the front matter, where a reading would count it twice.
    const isReadFromNote = isNew && entry.frontMatter && tx.settings.mood_field === 'mood'
    if (!entry.mood || isReadFromNote) return
    const { levels, unknown } = readMood(entry, given.moods, tx.preset.pad)
    outcome.unknownMoods.push(...unknown.slice(0, 20))
    if (!levels) return
    readings.set(
      step,
      storeMood(
        tx,
        entry,
        { ...entry.mood, label: withoutForgotten(tx, given.erasures, entry, entry.mood.label) },
        levels,
      ),
    )
    if (!readings.get(step)) return tx.warn(`${day}: more than 60 moods in one hour; the rest are kept as text only`)
    record.moods.add(fingerprint)
    outcome.moods += 1
    // A label that is given its level later belongs to an entry that is there already.
    if (step.state === 'held' && step.origin) origins.set(step, step.origin)
  }

  for (const step of steps) {
    const { entry, fingerprint, state, earlier } = step
    if (state === 'outdated' || (problem && (earlier || !known.logged.has(fingerprint)))) {
      outcome.skipped.push(skipOf(entry, problem ?? 'an older version of an entry that is imported'))
      continue
    }
    const isInDoubt = state === 'new' && mayBeEdited(entry)
    if (earlier || isInDoubt) keepPrivate(tx, step)
    const { replaced = false, origin } = earlier ? replace(tx, step, earlier, given) : {}
    if (isInDoubt || (earlier && !replaced))
      outcome.keptBoth.push(skipOf(entry, earlier ? 'its earlier import was changed here' : 'it may be a new version'))
    const isAdded = state !== 'held' && !origin
    const row = rowOf(entry, isAdded, isAdded && isNew && fresh.length === 0)
    outcome.rows.push(replaced ? { ...row, status: 'updated' } : row)
    if (origin) origins.set(step, origin)
    if (isAdded) fresh.push(step)
    if (!known.logged.has(fingerprint)) record.entries.add(fingerprint)
    writeMood(step)
  }
  for (const [step, origin] of fresh.length > 0 ? addText(tx, day, fresh, given) : []) origins.set(step, origin)
  if (record.entries.size + record.moods.size + origins.size === 0) return
  const withMood = ([step, origin]: [Step, Origin]) =>
    readings.get(step) ? { ...origin, mood: moodHash(step.entry), reading: readings.get(step) } : origin
  tx.append(importLog, {
    id: nextId(tx, importLog, 'I', day),
    date: day,
    entries: [...record.entries],
    moods: [...record.moods],
    origins: [...origins].filter(([{ entry }]) => entry.format !== 'etrace').map(withMood),
    imported_at: tx.clock.timestamp,
  })
}
