/** Decides what one audience may see of a note or of a text. `gate.ts` applies it to all that a journal gives. */
import { addDays, type Day } from '../core/days.ts'
import { once } from '../core/once.ts'
import { findBlock, isAiBlock, type Note, parseNote } from '../document/note.ts'
import { isPrivateNote, taggedPassages, WITHHELD, withholdLines, withholdText } from '../document/private.ts'
import { openWordsOf, PRIVATE_NOTE, privateWordsTest, withoutPrivate } from '../document/public-note.ts'
import type { Journal } from './journal.ts'
import { SHORTEST_QUOTE } from './pieces.ts'
import { type Elsewhere, isOrphaned, privateIndex, readableNote } from './private-index.ts'
import { blockLog } from './write.ts'

/** What etrace itself puts where the evidence would be. */
const OUR_WORDS = /^(?:|word|rating table|gap_fill:\w+)$/
/** Past this many days, the index knows sooner than the notes that a day has nothing private. */
const DAYS_READ = 200

const [LF, CR, SPACE] = [10, 13, 32]

/** Spaces take its place, so that every block stays where it is. */
function withoutAiText(note: Note): Note {
  const written = note.blocks.filter((block) => isAiBlock(block) && block.end > block.contentStart)
  if (written.length === 0) return note
  const bytes = Buffer.from(note.bytes)
  for (const { contentStart, end } of written)
    for (let at = contentStart; at < end; at++) if (bytes[at] !== LF && bytes[at] !== CR) bytes[at] = SPACE
  return { ...note, bytes }
}

export function withholding(whole: Journal, mostDaysOld: number | undefined, elsewhere: Elsewhere) {
  const firstDay = mostDaysOld === undefined ? '' : addDays(whole.clock.today, -mostDaysOld)
  const daysAsked = new Set<Day>()
  const isTooOld = (day: Day) => day < firstDay
  let hasLooked = false
  const index = once(() => {
    hasLooked = true
    return privateIndex(whole, elsewhere)
  })
  const isKnownOpen = (day: Day) => (hasLooked || daysAsked.add(day).size > DAYS_READ) && index().isOpen(day)

  function isPrivateDay(day: Day): boolean {
    const note = isKnownOpen(day) ? undefined : readableNote(whole, day)
    return note !== undefined && isPrivateNote(note)
  }

  /** Absent is not deleted, and nobody can tell what the note marks private by now. */
  function isLost(day: Day): boolean {
    if (isKnownOpen(day) || readableNote(whole, day)) return false
    whole.warn(`${whole.notePath(day)} is not there, so what was copied from it is withheld`)
    return true
  }

  function isPrivateOn(day: Day, text: string): boolean {
    if (isTooOld(day)) return true
    if (isKnownOpen(day)) return false
    const note = readableNote(whole, day)
    if (!note) return (whole.isEvicted(day) || whole.records(blockLog, day).length > 0) && isLost(day)
    return isPrivateNote(note) || privateWordsTest(note)(text)
  }

  /** Words that the person also wrote in the open, on the text's own days, are no secret there. */
  function quotesAnyDay(text: string, days: Day[]): boolean {
    if (text.length < SHORTEST_QUOTE && Buffer.byteLength(text) < SHORTEST_QUOTE) return false
    const isOpen = (piece: string) =>
      days.some((day) => {
        const note = readableNote(whole, day)
        return note && openWordsOf(note).includes(piece)
      })
    const quoted = index().quotedIn(text, days[0] ?? whole.clock.today)
    return !quoted.every(isOpen)
  }

  function text(given: string, days: Day[]): string {
    if (OUR_WORDS.test(given)) return given
    return quotesAnyDay(given, days) || days.some((day) => isPrivateOn(day, given)) ? WITHHELD : withholdText(given)
  }

  const aiText = (note: Note, key: string) => {
    const block = findBlock(note, key)
    return block ? note.bytes.toString('utf8', block.contentStart, block.end) : ''
  }

  function withBlocks(note: Note, change: (key: string, text: string) => string): Note {
    const parts = note.blocks.flatMap((block, at) => {
      const start = at === 0 ? 0 : block.start
      if (!isAiBlock(block)) return note.bytes.subarray(start, block.end)
      const content = note.bytes.subarray(block.contentStart, block.end)
      const changed = change(block.key, content.toString())
      return [note.bytes.subarray(start, block.contentStart), changed === `${content}` ? content : Buffer.from(changed)]
    })
    const bytes = Buffer.concat(parts)
    return bytes.equals(note.bytes) ? note : { ...note, ...parseNote(bytes) }
  }

  const ownPart = (day: Day, note: Note) => (isTooOld(day) ? PRIVATE_NOTE : withoutPrivate(note).note)

  return {
    text,
    isLost,
    isTooOld,
    /** What the age limit is to a month that it touches: its day, or past the month's end. */
    firstDayAsOf: (month: string) => (firstDay.startsWith(month) ? firstDay : 'its end'),
    isPrivateDay,
    stamp: () => `${index().stamp().slice(0, 12)}${firstDay}`,
    /** A note that is new this month changes nothing, but an old one that goes or comes does. */
    absenceStamp: () => `${whole.noteDays().filter((day) => day < whole.clock.today.slice(0, 7)).length}`,
    /** With the AI's blocks emptied, it depends on no other note. Lines keep their numbers. */
    ownWords: (day: Day, note: Note) => withoutAiText(ownPart(day, note)),
    /** The very same object if nothing is withheld. `questions` filters the block that lists stored records. */
    note(day: Day, note: Note, questions: (text: string) => string): Note {
      if (isOrphaned(whole, day) && isLost(day))
        return withBlocks(ownPart(day, note), (_, words) => words.trim() && `${WITHHELD}\n`)
      const own = withBlocks(ownPart(day, note), (key, words) => (key === 'ai:questions' ? questions(words) : words))
      const quotes = (words: string) => quotesAnyDay(words, [day])
      if (!own.blocks.some((block) => isAiBlock(block) && quotes(aiText(own, block.key).trim()))) return own
      return { ...own, ...parseNote(Buffer.from(withholdLines(own.bytes.toString(), taggedPassages(own, quotes)))) }
    },
  }
}
