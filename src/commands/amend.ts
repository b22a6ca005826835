import * as z from 'zod'
import { longDay } from '../core/days.ts'
import { EtraceError, refuseIfAny } from '../core/errors.ts'
import { DateArgument, Text } from '../core/fields.ts'
import { WITHHELD } from '../document/private.ts'
import { amendEntry } from '../features/amend/entries.ts'
import { amendReading } from '../features/amend/readings.ts'
import {
  canAmend,
  dayOfTarget,
  idOfTarget,
  type Kind,
  type LastSaid,
  lastTarget,
  type Target,
  targetNamed,
  targetsOn,
} from '../features/amend/target.ts'
import { careFor, refusingWithCare } from '../features/care/offer.ts'
import { Slot } from '../features/mood/fields.ts'
import { padLog } from '../features/mood/pad.ts'
import { levelsText } from '../features/mood/pad-block.ts'
import { isClockTime, slotLabel } from '../features/mood/slots.ts'
import { moodProblem, partsOfMood } from '../features/mood/typed-mood.ts'
import { trackedOn } from '../features/trackers/trackers.ts'
import type { Journal, Transaction } from '../journal/journal.ts'
import { lastSaid, rememberEntry, rememberReading } from '../services/last-said.ts'
import { askChange, chooseTarget, inTheNote } from '../views/ask-amend.ts'
import { careView } from '../views/care.ts'
import { describeDay, padDayView, readingRow } from '../views/mood-day.ts'
import { unreadView } from '../views/unread.ts'
import { wordsView } from '../views/words.ts'
import { action } from './declaration.ts'

const input = z.strictObject({
  text: Text.optional().describe('What it should say: the words of an entry, or the mood of a reading'),
  mood: Text.optional().describe('The mood that a reading should have'),
  note: Text.optional().describe('The remark that a reading should have'),
  date: DateArgument.optional().describe('Move it to this day'),
  at: Slot.optional().describe('Move it to this time'),
  private: z.boolean().optional().describe('Tag it #private'),
  last: z.boolean().optional().describe('The entry or reading that you gave last, which is the default'),
  id: Text.optional().describe("Another one: its time as HH:MM, a reading's id, or a note's PATH:LINE"),
  on: DateArgument.optional().describe('The day that it is on now'),
})
type Input = Partial<z.output<typeof input>>

/** `amend PAD-20260315-1 2` names its reading as `pad remove` does. */
function withLeadingId(given: Input): Input {
  const [opening, id] = (given.id === undefined && /^((?:PAD|NOTE)-\d{8}-\S+)\s*/i.exec(given.text ?? '')) || []
  return opening ? { ...given, id, text: given.text?.slice(opening.length) || undefined } : given
}

const changesNothing = ({ text, mood, note, date, at, private: isPrivate }: Input) =>
  (text ?? mood ?? note ?? date ?? at) === undefined && !isPrivate

function findTarget(folder: Journal, given: Input, said: LastSaid): Target {
  if (given.id && given.last) refuseIfAny(['id: give it or --last, not both'])
  const day = folder.clock.day(given.on)
  const pick = (kind?: Kind) =>
    given.id
      ? targetNamed(folder, given.id.trim(), day, kind)
      : given.on
        ? targetsOn(folder, day).findLast((target) => target.kind === (kind ?? target.kind))
        : lastTarget(folder, said, kind)
  const { numbers, word } = partsOfMood(given.text ?? '')
  const isMood = (given.mood ?? given.note) !== undefined || (numbers.length > 0 && !word)
  const target = pick(isMood ? 'reading' : undefined)
  if (!target) {
    const what = isMood ? 'reading' : 'timed line or reading'
    throw new EtraceError('not_found', `last: there is no ${what} to amend`, 'for other text, run "etrace edit"')
  }
  // A sentence may be meant for the line before the reading, but that is too much to guess.
  if (target.kind === 'reading' && given.text && moodProblem(given.text, folder) && !isMood) {
    const entry = given.id ? undefined : pick('entry')
    const other = entry ? `; for your last line, add --id ${JSON.stringify(idOfTarget(entry))}` : ''
    refuseIfAny([`text: ${idOfTarget(target)} is a reading, and this is no mood`], `a remark goes in --note${other}`)
  }
  return target
}

function amend(tx: Transaction, target: Target, given: Input) {
  const [from, date] = [dayOfTarget(target), given.date && tx.clock.day(given.date)]
  if (date && date > tx.clock.today) tx.warn(`${date} has not begun yet`)
  if (target.kind === 'reading') {
    if (!canAmend(target)) throw inTheNote(target)
    if (given.text && given.mood) refuseIfAny(['mood: given twice; a remark goes in --note'])
    const reading = amendReading(tx, target.reading, { ...given, date, mood: given.mood ?? given.text })
    return {
      kind: target.kind,
      changed: reading?.id !== target.reading.id,
      date: date ?? from,
      was: readingRow(tx, tx.shown(padLog, target.reading)),
      reading: reading && readingRow(tx, reading),
      day: describeDay(tx, date ?? from),
    }
  }
  if (given.mood ?? given.note) refuseIfAny(['id: is a line of the note, which has no --mood or --note'])
  if (given.at && !isClockTime(given.at)) refuseIfAny([`at: a line takes a time as HH:MM, got ${given.at}`])
  const { kept, text, ...entry } = amendEntry(tx, target.entry, { ...given, date })
  const shown = (words: string, isPrivate: boolean) => (isPrivate && tx.audience !== 'owner' ? WITHHELD : words)
  return {
    kind: target.kind,
    changed: kept !== null,
    ...entry,
    text: shown(text, entry.private),
    note: tx.absolute(tx.notePath(entry.date)),
    was: { date: from, time: target.entry.time, text: shown(target.entry.text, entry.private) },
    kept: kept && tx.absolute(kept),
    ...trackedOn(tx, entry.date, shown(text, entry.private)),
  }
}

export default action({
  summary: 'Correct or move your last entry or reading, or another. With no change it asks',
  access: 'owner',
  writes: true,
  input,
  positionals: ['text'],
  freeText: 'text',
  examples: ['amend --mood 2', 'amend --last --date yesterday --at 21:30'],
  async ask(typed, terminal, context) {
    const given = withLeadingId(typed as Input)
    if (!changesNothing(given) || !terminal.interactive) return {}
    const last = context.read((folder) => findTarget(folder, given, lastSaid(context)))
    const on = given.on && context.clock.day(given.on)
    const target = (given.id ?? given.last) ? last : await chooseTarget(terminal, context, last, on)
    return { text: undefined, last: undefined, id: idOfTarget(target), ...(await askChange(terminal, context, target)) }
  },
  run(context, typed) {
    const [given, said] = [withLeadingId(typed), lastSaid(context)]
    if (changesNothing(given))
      refuseIfAny(['text: say what to change'], 'give the new words or mood, or --date, --at, --note or --private')
    const result = context.mutate((tx) => {
      const texts = [given.text, given.mood, given.note]
      const amended = refusingWithCare(tx, texts, () => amend(tx, findTarget(tx, given, said), given))
      return { ...amended, ...careFor(tx, ...texts) }
    }, 'rewrites')
    if (result.kind === 'entry') rememberEntry(context, result)
    else if (result.reading) rememberReading(context, result.reading.id)
    return result
  },
  view(result, ui) {
    const { changed, date, was, care } = result
    if (!changed) return [ui.done('It says that already, so nothing changed'), careView(care, ui)]
    const done = ui.done(`${date === was.date ? 'Amended on' : 'Moved to'} ${longDay(date)}`)
    const oldDay = date === was.date ? '' : `${was.date} `
    if (result.kind === 'reading')
      return [
        done,
        padDayView(result.day, ui, { chart: false }),
        ui.remark(`It was: ${oldDay}${slotLabel(result.was.slot)} ${levelsText(result.was)}`),
        careView(care, ui),
      ]
    return [
      done,
      wordsView(`- ${result.time} ${result.text}`, ui),
      result.private && ui.remark('Private: no agent will read it.'),
      unreadView(result.unread, ui, 3),
      ui.remark(`It was: ${oldDay}${result.was.time} ${result.was.text}`),
      ui.remark(`The note as it was is in ${ui.path(result.kept ?? '')}`),
      careView(care, ui),
    ]
  },
})
