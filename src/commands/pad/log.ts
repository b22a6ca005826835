import * as z from 'zod'
import { longDay } from '../../core/days.ts'
import { DateArgument, Text } from '../../core/fields.ts'
import { careFor, refusingWithCare } from '../../features/care/offer.ts'
import { redrawDay } from '../../features/mood/draw.ts'
import { Slot, Word } from '../../features/mood/fields.ts'
import { levelsText } from '../../features/mood/pad-block.ts'
import { slotLabel } from '../../features/mood/slots.ts'
import { logMood, partsOfMood, readMood, untimedSlot } from '../../features/mood/typed-mood.ts'
import { rememberReading } from '../../services/last-said.ts'
import { askMood, withLearntWord } from '../../views/ask-mood.ts'
import { careView } from '../../views/care.ts'
import { describeDay, padDayView, readingRow } from '../../views/mood-day.ts'
import { mutation } from '../declaration.ts'

export default mutation({
  summary: 'Say how you feel, in one line',
  access: 'owner',
  input: z.strictObject({
    mood: z.string().optional().describe('Pleasure from 0 to 5, all of P A D, a word or a face'),
    word: Word.optional().describe('Your word for it. A known word can stand for the numbers'),
    note: Text.optional().describe('A remark to keep with the reading'),
    at: Slot.optional().describe('HH:MM or a part of the day, such as morning. Now by default'),
    date: DateArgument.optional(),
  }),
  positionals: ['mood'],
  freeText: 'mood',
  namesItsZone: true,
  personsText: 'inserts',
  examples: ['pad log 4', 'pad log calm', 'pad log 2 4 2 --word anxious --note "before the call" --at 09:15'],
  async ask(input, terminal, context) {
    if (!terminal.interactive) return input
    if (!input.mood && !input.word) return askMood(terminal, context, input.note)
    if (input.word && partsOfMood(input.mood ?? '').word) return input
    const typed = input.mood || input.word || ''
    const mood = await withLearntWord(terminal, context, typed)
    return mood === typed ? input : { mood, word: undefined }
  },
  run(tx, input) {
    const mood = refusingWithCare(tx, [input.mood, input.word, input.note], () =>
      readMood(input.mood ?? '', tx, input.word),
    )
    const [date, { today }] = [tx.clock.day(input.date), tx.clock]
    const said = { ...mood, note: input.note }
    const slot = input.at ?? (date < today ? untimedSlot(tx, date, said) : tx.clock.time)
    if (date > today) tx.warn(`${date} has not begun yet`)
    else if (date < today && !input.at) tx.warn(`no --at was given, so the reading stands at midday, ${slot}`)
    const { reading, isNew, replaced } = logMood(tx, date, slot, said)
    return {
      added: isNew && reading ? [reading.id] : [],
      date,
      reading: reading && readingRow(tx, reading),
      replaced: replaced?.id ?? null,
      day: describeDay(tx, date),
      ...redrawDay(tx, date),
      ...careFor(tx, mood.word, input.note),
    }
  },
  async after(context, result) {
    if (result.reading) rememberReading(context, result.reading.id)
    return result
  },
  view: ({ added, date, reading, replaced, day, care }, ui) => [
    reading &&
      ui.done(`${added.length > 0 ? 'Logged' : 'Already logged'} ${levelsText(reading)} (${slotLabel(reading.slot)})`),
    replaced && ui.remark(`It replaces ${replaced}, which had the same time.`),
    ui.section(longDay(date)),
    padDayView(day, ui),
    added.length > 0 && [
      '',
      ui.remark(`"etrace amend" corrects it, and "etrace pad remove ${added[0]}" takes it back.`),
    ],
    careView(care, ui),
  ],
})
