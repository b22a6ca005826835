/** The questions block and a mail quote other days, whose words may have been marked private since. */
import type { Day } from '../../core/days.ts'
import { findBlock, type Note, parseNote } from '../../document/note.ts'
import { dayOfId } from '../../journal/ids.ts'
import type { Journal } from '../../journal/journal.ts'
import { privateWordsOn, publicNote, WITHHELD } from '../../journal/privacy.ts'
import { findDecision } from './decisions.ts'
import { findQuestion } from './questions.ts'

const CITED_ID = /\b[QD]-\d{8}-[\w-]+/g
/** A line's indent and its mark stay, and so does the id that an answer has to name. */
const LINE = /^([ \t]*(?:\d+\. \[[^\]\s]+\] |[->] )?)(.+)$/gm

function daysQuotedBy(folder: Journal, id: string): Day[] {
  if (id.startsWith('D')) return findDecision(folder, id)?.feedback_ids.flatMap((cited) => dayOfId(cited) ?? []) ?? []
  const question = findQuestion(folder, id)
  return question ? [question.evidence.found_in ?? question.date] : []
}

/** An outreach text without the lines that repeat what is private on the days behind its questions and decisions. */
export function withholdQuotes(folder: Journal, text: string): string {
  const days = (text.match(CITED_ID) ?? []).flatMap((id) => daysQuotedBy(folder, id))
  const isPrivate = privateWordsOn(folder, days)
  return text.replace(LINE, (line, mark, words) => (isPrivate(words) ? mark + WITHHELD : line))
}

/** `publicNote`, for wherever the questions block is passed on too. */
export function noteToPassOn(folder: Journal, whole: Note): Note {
  const note = publicNote(whole)
  const block = findBlock(note, 'ai:questions')
  if (!block) return note
  const text = note.bytes.toString('utf8', block.contentStart, block.end)
  const shown = withholdQuotes(folder, text)
  if (shown === text) return note
  const [before, after] = [note.bytes.subarray(0, block.contentStart), note.bytes.subarray(block.end)]
  return parseNote(Buffer.concat([before, Buffer.from(shown), after]))
}
