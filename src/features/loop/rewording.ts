/** Tells an entry that was edited from one that was deleted while another was written. */
import { comparable, wordsOf } from '../rules/measure.ts'
import { type Entry, QUESTION_TAG } from './entries.ts'
import type { FeedbackRecord } from './feedback.ts'

/** The likeness that an edit keeps. Less will do for an entry that stayed in its place. */
const ALIKE = 0.5
const ALIKE_IN_PLACE = 0.4
/** A text with fewer pieces could be inside another by chance. */
const FEWEST_PIECES = 4
/** Bounds on the work: how much of a text is compared, and with how many others. */
const COMPARED_CHARACTERS = 2000
const COMPARED_ENTRIES = 50

/** Runs of three letters, which survive a mended typo where whole words would not. A Chinese character is one piece. */
function piecesOf(text: string): Set<string> {
  const pieces = new Set<string>()
  for (const word of wordsOf(comparable(text.replace(QUESTION_TAG, '').slice(0, COMPARED_CHARACTERS)))) {
    const padded = ` ${word.replace(/[^\p{L}\p{N}]/gu, '')} `
    for (let at = 0; at + 3 <= padded.length; at++) pieces.add(padded.slice(at, at + 3))
  }
  return pieces
}

function likeness(a: Set<string>, b: Set<string>): number {
  let shared = 0
  for (const piece of a) if (b.has(piece)) shared += 1
  const overlap = (2 * shared) / (a.size + b.size || 1)
  // Words that were only added, or only cut, are an edit however many they are.
  const isInside = shared >= FEWEST_PIECES && shared === Math.min(a.size, b.size)
  return isInside ? Math.max(overlap, ALIKE_IN_PLACE) : overlap
}

/** A function that gives, for a new entry, the record among `gone` that it rewords. Each is given once. */
export function matcher(gone: FeedbackRecord[]): (entry: Entry) => FeedbackRecord | undefined {
  const left = gone.map((record) => ({ record, pieces: piecesOf(record.text) }))
  const best = (entry: Entry) => {
    const sameQuestion = entry.question_id && left.find(({ record }) => record.question_id === entry.question_id)
    if (sameQuestion || left.length === 0) return sameQuestion || undefined
    const pieces = piecesOf(entry.text)
    const scored = left
      .slice(0, COMPARED_ENTRIES)
      .filter(({ record }) => !record.question_id || !entry.question_id)
      .map((candidate) => ({ candidate, score: likeness(candidate.pieces, pieces) }))
    const inPlace = scored.find(
      ({ candidate, score }) => candidate.record.entry_index === entry.entry_index && score >= ALIKE_IN_PLACE,
    )
    return (inPlace ?? scored.filter(({ score }) => score >= ALIKE).sort((a, b) => b.score - a.score)[0])?.candidate
  }
  return (entry) => {
    const match = best(entry)
    if (match) left.splice(left.indexOf(match), 1)
    return match?.record
  }
}
