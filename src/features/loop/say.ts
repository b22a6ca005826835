/** Feedback and answers given in the terminal. They go into the note as if typed there, and are stored at once. */
import type { Day } from '../../core/days.ts'
import { EtraceError } from '../../core/errors.ts'
import { inertLines, normalText } from '../../document/note.ts'
import { wordingOf } from '../../document/wording.ts'
import type { Transaction } from '../../journal/journal.ts'
import { addPersonsText } from '../../journal/write.ts'
import { entriesIn } from './entries.ts'
import { closeAnswered, feedbackBetween, feedbackLog, feedbackStates } from './feedback.ts'
import { entriesOf, ingestNote, nothingIngested } from './ingest.ts'

export function sayInNote({ whole: tx, shown }: Transaction, day: Day, words: string) {
  const text = inertLines(normalText(words))
  if (text.includes('<!-- hint:'))
    throw new EtraceError('invalid_input', 'text: holds "<!-- hint:", and a hint is not read as feedback; leave it out')
  const said = entriesIn(day, text)
  if (said.length === 0) throw new EtraceError('invalid_input', 'text: must not be blank')
  const there = new Set(entriesOf(tx, day).map((entry) => wordingOf(entry.text)))
  if (said.every((entry) => there.has(wordingOf(entry.text))))
    tx.warn(`${tx.notePath(day, 'user:feedback')} says this already, so it was not added again`)
  else addPersonsText(tx, day, 'user:feedback', text)

  const result = nothingIngested()
  ingestNote(tx, day, result, feedbackStates(tx))
  const states = feedbackStates(tx)
  const current = feedbackBetween(tx, day, day).filter(({ id }) => states.get(id) === 'current')
  const feedback = [...new Map(said.map(({ id, text }) => [id, wordingOf(text)]))].map(([id, wording]) => {
    const record =
      current.find((each) => each.id === id) ?? current.find((each) => wordingOf(each.text).includes(wording))
    if (record) return record
    const cause = 'the feedback block would not read the text as typed; look there for an unclosed "<!-- hint:"'
    throw new EtraceError('invalid_input', `${tx.notePath(day, 'user:feedback')}: ${cause}`)
  })
  const answered = [...result.answered, ...feedback.flatMap((record) => closeAnswered(tx, record) ?? [])]
  return {
    note: tx.absolute(tx.notePath(day, 'user:feedback')),
    text,
    feedback: feedback.map((record) => shown(feedbackLog, record)),
    added: result.added,
    answered,
  }
}
