import * as z from 'zod'
import { addDays, type Day, longDay } from '../../core/days.ts'
import { EtraceError, refuseIfAny } from '../../core/errors.ts'
import { DateArgument, Text } from '../../core/fields.ts'
import { closest } from '../../core/suggest.ts'
import { careFor, refusingWithCare } from '../../features/care/offer.ts'
import { redrawDay } from '../../features/mood/draw.ts'
import { numbersOf, WORD_LIMIT } from '../../features/mood/emotions.ts'
import { Slot, Word } from '../../features/mood/fields.ts'
import { addReading, currentOf, padLog, slotRecords } from '../../features/mood/pad.ts'
import { levelsText } from '../../features/mood/pad-block.ts'
import { isSmallHours, readingDay, slotLabel } from '../../features/mood/slots.ts'
import { readRating } from '../../features/ratings/rating-cells.ts'
import type { Journal } from '../../journal/journal.ts'
import { type MoodRange, rangeOf } from '../../journal/mood-scale.ts'
import { AXES, type PadPreset } from '../../journal/preset.ts'
import { askMood } from '../../views/ask-mood.ts'
import { careView } from '../../views/care.ts'
import { describeDay, padDayView, readingRow } from '../../views/mood-day.ts'
import { mutation } from '../declaration.ts'

const USAGE = 'give pleasure from 0 to 5 ("etrace pad log 4"), all of P A D ("etrace pad log 4 2 3") or an emotion word'

function fromWord(word: string | undefined, preset: PadPreset) {
  if (!word) throw new EtraceError('invalid_input', 'mood: required', USAGE)
  const numbers = numbersOf(word, preset)
  if (numbers) return { ...numbers, source: 'word', word }
  const known = preset.words.map((cell) => cell.en)
  const guess = closest(word, known)
  const problem = `word: "${word}" is not one of the emotion words, so it needs a number beside it`
  const hint = `add pleasure from 0 to 5, as in "etrace pad log 3 ${word}", or use one of: ${known.join(', ')}`
  throw new EtraceError('invalid_input', guess ? `${problem}; did you mean "${guess}"?` : problem, hint)
}

/** Numbers, a word, or both, as they were typed. */
function readMood(mood: string, flagged: string | undefined, preset: PadPreset, own?: MoodRange) {
  const parts = mood.split(/\s+/).filter(Boolean)
  const isNumber = (part: string) => /^[-+−.]?\p{Nd}/u.test(part)
  const typed = parts.filter(isNumber).map((part) => part.replace(/[,，]$/, ''))
  const bare = parts.filter((part) => !isNumber(part)).join(' ')
  const levels = typed.map((part) => readRating(part, 5, own))
  const problems = AXES.flatMap((axis, at) =>
    at < typed.length && levels[at] === undefined ? `${axis}: must be a number within 0-5, got ${typed[at]}` : [],
  )
  if (typed.length === 2 || typed.length > 3) problems.push(`mood: takes one number or three, got ${typed.length}`)
  if (bare && flagged) problems.push(`word: given twice, as "${bare}" and as "${flagged}"; longer text goes in --note`)
  if (bare.length > WORD_LIMIT) problems.push(`word: over ${WORD_LIMIT} characters; longer text goes in --note`)
  refuseIfAny(problems, USAGE)
  const [P, A, D] = levels
  const word = flagged ?? (bare || undefined)
  return P === undefined ? fromWord(word, preset) : { P, A, D, word }
}

/** The day that the reading is stored under. It turns at 05:00, whatever `day_starts_at` says. */
function dayFor({ clock }: Journal, date: string | undefined, at: string | undefined): Day {
  const now = clock.localAt(clock.now)
  if (at && isSmallHours(at)) {
    // In the small hours "today" is the calendar's, which the journal's day may not have reached.
    const behind = !date || /(today|yesterday|tomorrow|ago)$/.test(date) ? Number(clock.today < now.date) : 0
    return readingDay(addDays(clock.day(date), behind), at)
  }
  return date === undefined || (date === 'today' && !at) ? readingDay(now.date, now.time) : clock.day(date)
}

export default mutation({
  summary: 'Say how you feel, in one line',
  access: 'owner',
  input: z.strictObject({
    mood: z.string().optional().describe('Pleasure from 0 to 5, all of P A D, or an emotion word'),
    word: Word.optional().describe('Your word for it. One of the 27 emotion words can stand for the numbers'),
    note: Text.optional().describe('A remark to keep with the reading'),
    at: Slot.optional().describe('HH:MM or a part of the day, such as morning. Now by default'),
    date: DateArgument.optional(),
  }),
  positionals: ['mood'],
  freeText: 'mood',
  personsText: 'inserts',
  examples: ['pad log 4', 'pad log calm', 'pad log 2 4 2 --word anxious --note "before the call" --at 09:15'],
  async ask(input, terminal, context) {
    if (input.mood || input.word || !terminal.interactive) return input
    const { preset, language } = context.read((folder) => ({
      preset: folder.preset.pad,
      language: folder.settings.language,
    }))
    return { ...input, ...(await askMood(terminal, preset, language, input.note)) }
  },
  run(tx, input) {
    const { P, A, D, ...words } = refusingWithCare(tx, [input.mood, input.word, input.note], () =>
      readMood(input.mood ?? '', input.word, tx.preset.pad, rangeOf(tx.settings.mood_scale ?? '')),
    )
    const slot = input.at ?? tx.clock.time
    const date = dayFor(tx, input.date, input.at)
    const present = dayFor(tx, undefined, undefined)
    if (date > present) tx.warn(`${date} has not begun yet`)
    else if (date < present && !input.at) tx.warn(`no --at was given, so the reading has the present time, ${slot}`)
    const before = currentOf(slotRecords(tx, date, slot))
    const point = { date, slot, P, A, D, provenance: 'self_report' as const, ...words, note: input.note }
    const added = addReading(tx.whole, point, 'person')
    const reading = added ? tx.shown(padLog, added) : before
    return {
      added: added ? [added.id] : [],
      date,
      reading: reading && readingRow(tx, reading),
      replaced: added && before ? before.id : null,
      day: describeDay(tx, date),
      ...redrawDay(tx, date),
      ...careFor(tx, words.word, input.note),
    }
  },
  view: ({ added, date, reading, replaced, day, care }, ui) => [
    reading &&
      ui.done(`${added.length > 0 ? 'Logged' : 'Already logged'} ${levelsText(reading)} (${slotLabel(reading.slot)})`),
    replaced && ui.remark(`It replaces ${replaced}, which had the same time.`),
    reading && isSmallHours(reading.slot) && ui.remark('Before 05:00, a reading counts for the evening before.'),
    ui.section(longDay(date)),
    padDayView(day, ui),
    added.length > 0 && ['', ui.command(`etrace pad remove ${added[0]}`, 'To take it back:')],
    careView(care, ui),
  ],
})
