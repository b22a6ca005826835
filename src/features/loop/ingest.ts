/** Makes the stored feedback agree with what the notes say now. */
import { type Day, isDay } from '../../core/days.ts'
import { EtraceError, systemCode } from '../../core/errors.ts'
import { once } from '../../core/once.ts'
import { groupBy } from '../../core/order.ts'
import { findBlock } from '../../document/note.ts'
import { keptByDay, stretchesOf } from '../../journal/digests.ts'
import { dayOfId } from '../../journal/ids.ts'
import type { Journal, Transaction } from '../../journal/journal.ts'
import { asStored, type Entry, entriesIn, questionIdIn } from './entries.ts'
import {
  citations,
  closeAnswered,
  type FeedbackRecord,
  type FeedbackState,
  feedbackBetween,
  feedbackLog,
  feedbackStates,
  feedbackTime,
  setFeedbackState,
} from './feedback.ts'
import { findQuestion, openQuestions } from './questions.ts'
import { matcher } from './rewording.ts'

/** More entries than anyone writes in a day: something else was pasted into the block. */
const MOST_ENTRIES = 1000

export interface Ingested {
  added: string[]
  unchanged: number
  note_errors: string[]
  answered: string[]
  withdrawn: string[]
  restored: string[]
}

export const nothingIngested = (): Ingested => ({
  added: [],
  unchanged: 0,
  note_errors: [],
  answered: [],
  withdrawn: [],
  restored: [],
})

/** A note's entries. It throws where the block cannot be trusted, lest its entries be taken for deleted. */
export function entriesOf(folder: Journal, day: Day): Entry[] {
  const unreadable = (cause: string) =>
    new EtraceError('invalid_input', `${folder.notePath(day, 'user:feedback')}: ${cause}`)
  const note = folder.note(day)
  const [problem] = note?.problems ?? []
  if (problem) {
    const { path, line } = folder.placeOf(day, problem.line)
    throw new EtraceError('invalid_input', `${path}: line ${line}: ${problem.message}`)
  }
  const block = note && findBlock(note, 'user:feedback')
  if (!block) return []
  const bytes = note.bytes.subarray(block.contentStart, block.end)
  const body = bytes.toString()
  if (!Buffer.from(body).equals(bytes)) throw unreadable('the feedback is not valid UTF-8; save the note as UTF-8')
  const entries = entriesIn(day, body)
  if (entries.length <= MOST_ENTRIES) return entries
  throw unreadable(`the feedback block has over ${MOST_ENTRIES} paragraphs; move what is not feedback out of it`)
}

const recordOf = (tx: Transaction, day: Day, { id, ...entry }: Entry, reworded?: FeedbackRecord): FeedbackRecord => ({
  id,
  source: 'note',
  block: 'user:feedback',
  note_date: day,
  refers_to_date: day,
  observed_at: tx.clock.timestamp,
  ...entry,
  supersedes: reworded?.id ?? null,
  version: (reworded?.version ?? 0) + 1,
})

/** A tag that closes nothing would leave the person thinking that they had answered. */
function warnOfIdleTags(tx: Transaction, day: Day, { text, question_id }: Entry): void {
  const warn = (message: string) => tx.warn(`${tx.notePath(day, 'user:feedback')}: ${message}`)
  if (question_id && !findQuestion(tx, question_id))
    warn(`there is no question ${question_id}; the words are kept as feedback`)
  for (const id of new Set(text.split('\n').map(questionIdIn)))
    if (id && id !== question_id && findQuestion(tx, id)?.status === 'open')
      warn(`${id} stays open until its answer starts a paragraph; put a blank line above it`)
}

/** Stores a note's new entries, and marks those that were reworded, deleted or brought back. */
export function ingestNote(tx: Transaction, day: Day, into: Ingested, states: Map<string, FeedbackState>): void {
  if (tx.isEvicted(day)) return
  const stored = new Map(feedbackBetween(tx, day, day).map((record) => [record.id, record]))
  const current = [...stored.values()].filter(({ id, source }) => source === 'note' && states.get(id) === 'current')
  const absentFrom = (entries: Entry[]) => current.filter(({ id }) => !entries.some((entry) => entry.id === id))
  const typed = entriesOf(tx, day)
  const entries = asStored(typed, absentFrom(typed), (id) => states.get(id) === 'current')
  const gone = new Set(absentFrom(entries))
  // The block's heading, once stored as an entry, was nobody's feedback, so nothing rewords it.
  const rewordedBy = matcher([...gone].filter(({ text, entry_index }) => entry_index !== 0 || !/^## .*$/.test(text)))
  for (const entry of entries) {
    const known = stored.get(entry.id)
    if (known) into.unchanged += 1
    if (known && states.get(known.id) === 'current') continue
    const reworded = rewordedBy(entry)
    const record = known ?? recordOf(tx, day, entry, reworded)
    if (known) {
      // Going back on a wording that was acted on is new feedback, even if the old words were decided once.
      const cited = citations(tx)
      setFeedbackState(tx, known, 'current', reworded && cited.has(reworded.id) ? cited.get(known.id) : 0)
    } else tx.append(feedbackLog, record)
    warnOfIdleTags(tx, day, entry)
    into[known ? 'restored' : 'added'].push(record.id)
    stored.set(record.id, record)
    states.set(record.id, 'current')
    if (reworded && gone.delete(reworded)) setFeedbackState(tx, reworded, 'superseded')
    const answered = closeAnswered(tx, record)
    if (answered) into.answered.push(answered)
  }
  for (const record of gone) setFeedbackState(tx, record, 'withdrawn')
  into.withdrawn.push(...[...gone].map(({ id }) => id))
}

/** The ids of a note's entries, or why it cannot be read. */
function entryIds(folder: Journal, day: Day): string[] | string {
  try {
    return entriesOf(folder, day).map(({ id }) => id)
  } catch (error) {
    if (error instanceof EtraceError) return error.message
    if (!systemCode(error)) throw error
    return `${folder.notePath(day)}: cannot be read (${systemCode(error)})`
  }
}

/** The notes that have entries or a fault. Only those that changed are read, and today's, so that the revision covers it. */
function surveyNotes(folder: Journal, changed: Day[]): Map<Day, string[] | string> {
  function read(day: Day) {
    const ids = entryIds(folder, day)
    if (Array.isArray(ids)) changed.push(day)
    return ids.length > 0 ? ids : undefined
  }
  const survey = new Map<Day, string[] | string>()
  for (const year of stretchesOf(folder, {}))
    for (const [day, ids] of keptByDay(folder, 'feedback-entries', year, read))
      survey.set(day, Array.isArray(ids) ? ids : (read(day) ?? []))
  const { today } = folder.clock
  if (folder.noteFiles(today).length > 0 && !changed.includes(today)) survey.set(today, read(today) ?? [])
  changed.sort()
  return survey
}

/** An answer can be stored while its question stays open: by a machine that lacked the question, or by a crash of 0.4. */
function closeAnsweredEarlier(tx: Transaction): string[] {
  const open = openQuestions(tx)
  const states = once(() => feedbackStates(tx))
  const [firstDay] = open.map(({ date }) => date).sort()
  const answers = groupBy(firstDay ? feedbackBetween(tx, firstDay) : [], (record) =>
    record.question_id && states().get(record.id) === 'current' ? record.question_id : [],
  )
  return open.flatMap(({ id, asked_at }) => {
    const answer = answers.get(id)?.find((record) => Date.parse(feedbackTime(record)) > Date.parse(asked_at))
    return (answer && closeAnswered(tx, answer)) || []
  })
}

/** `changed` is given the days whose notes may have changed since the last ingest. */
export function ingestNotes(tx: Transaction, changed: Day[]): Ingested {
  const result = nothingIngested()
  const states = feedbackStates(tx)
  const current = groupBy(states.keys(), (id) => (states.get(id) === 'current' ? id.slice(0, 10) : []))
  const survey = surveyNotes(tx, changed)
  const hasNote = (day: Day) => isDay(day) && tx.noteFiles(day).length > 0
  for (const day of current.keys()) if (!survey.has(day) && hasNote(day)) survey.set(day, [])
  for (const day of [...survey.keys()].sort()) {
    const ids = survey.get(day) ?? []
    if (typeof ids === 'string') result.note_errors.push(ids)
    else if (
      ids.every((id) => states.get(id) === 'current') &&
      (current.get(day) ?? []).every((id) => ids.includes(id))
    )
      result.unchanged += ids.length
    else ingestNote(tx, day, result, states)
  }
  result.answered.push(...closeAnsweredEarlier(tx))
  return result
}

/** Absent is not deleted: the note may be on its way from another machine, or lie at another path. */
export function warnOfAbsentNotes(folder: Journal, pending: string[]): void {
  for (const day of new Set(pending.map(dayOfId)))
    if (day && folder.noteFiles(day).length === 0)
      folder.warn(
        `${folder.notePath(day)} is not there, so its feedback stays pending; bring it back, or make it anew to withdraw that`,
      )
}
