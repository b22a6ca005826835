import * as z from 'zod'
import { addDays, type Day, eachDay, longDay, WEEKDAY_NAMES, weekday } from '../core/days.ts'
import { EtraceError, refuseIfAny } from '../core/errors.ts'
import { DateArgument, Text } from '../core/fields.ts'
import { shortNumber } from '../core/numbers.ts'
import { careFor } from '../features/care/offer.ts'
import { isQuietDay } from '../features/care/quiet-days.ts'
import { type Answers, recordDay, saysAnything } from '../features/checkin/record.ts'
import { usualOn } from '../features/checkin/usual.ts'
import { QuestionId } from '../features/loop/question-fields.ts'
import { findQuestion, openQuestions } from '../features/loop/questions.ts'
import { sayInNote } from '../features/loop/say.ts'
import { selfReports } from '../features/mood/pad.ts'
import { withTypedRatings } from '../features/ratings/typed.ts'
import { entriesOf } from '../features/review/entries.ts'
import { moodOn, moodsOf } from '../features/review/measures.ts'
import type { Journal, Transaction } from '../journal/journal.ts'
import type { Context } from '../services/context.ts'
import { rememberEntry, rememberReading } from '../services/last-said.ts'
import { Cancelled, type Terminal } from '../terminal/terminal.ts'
import { harmless, padEnd } from '../terminal/text.ts'
import { askAmounts, askDaysMood, askHabits, askLine, askWords } from '../views/ask-checkin.ts'
import { askUntil } from '../views/ask-mood.ts'
import { careView } from '../views/care.ts'
import { readingRow } from '../views/mood-day.ts'
import { moodCell, moodText } from '../views/review-pixels.ts'
import { unreadView } from '../views/unread.ts'
import { wordsView } from '../views/words.ts'
import { mutation } from './declaration.ts'

const answers = {
  mood: Text.optional().describe('As "pad log" takes it'),
  done: z.array(Text).optional().describe('A habit that you did'),
  not_done: z.array(Text).optional().describe('A habit that you did not do'),
  amount: z.array(Text).optional().describe('Such as sleep=7.5h'),
  text: Text.optional().describe('A line in your words'),
}

const input = z.strictObject({
  date: DateArgument.optional(),
  ...answers,
  question: QuestionId.optional().describe('The question that --answer is for'),
  answer: Text.optional().describe('Your answer; 1 or 2 alone picks that candidate'),
  day_before: z.strictObject(answers).optional().describe('The same answers for the day before, as JSON'),
})
type Input = z.input<typeof input>

const isEmpty = (folder: Journal, day: Day) =>
  entriesOf(folder, day, day).length + selfReports(withTypedRatings(folder, day, day), day).length === 0

async function askQuestion(terminal: Terminal, context: Context, given: Input) {
  const { ui } = terminal
  const question = context.read((folder) =>
    openQuestions(folder).findLast(({ date }) => !isQuietDay(folder, date) && !isQuietDay(folder, folder.clock.today)),
  )
  if (!question) return
  terminal.say(
    ...ui.section(`A question ${ui.dim('· from the AI')}`),
    ...ui.quote(harmless(question.uncertainty), 'ai'),
    ...question.candidates.flatMap((candidate, at) => ui.hang(`  ${ui.accent(String(at + 1))} `, harmless(candidate))),
  )
  await askWords(terminal, '1, 2, or your words:', (answer) => Object.assign(given, { question: question.id, answer }))
}

/** `between` is asked ahead of the room to write. */
async function askDay(terminal: Terminal, context: Context, day: Day, given: Answers, between?: () => Promise<void>) {
  const [usual, problem] = context.read((folder) => [usualOn(folder, day), folder.note(day)?.problems[0]] as const)
  // Found out after the last answer, this would cost them all.
  if (problem)
    throw new EtraceError(
      'damaged',
      `the note of ${day}: line ${problem.line}: ${problem.message}`,
      'run "etrace validate"',
    )
  await askDaysMood(terminal, context, day, given)
  await askHabits(terminal, usual, given)
  await askAmounts(terminal, usual, given)
  await between?.()
  await askLine(terminal, context, day, given)
}

async function interview(terminal: Terminal, context: Context, day: Day, given: Input) {
  const [{ ui }, eve] = [terminal, addDays(day, -1)]
  terminal.say(...ui.header('Check-in', longDay(day)), ...ui.remark('Enter skips. Ctrl-C keeps your answers.'))
  if (day === context.clock.today && context.read((folder) => isEmpty(folder, eve))) {
    terminal.say('')
    const isAnswer = (answer: string) => /^(y|yes|n|no|)$/i.test(answer)
    const answer = await askUntil(
      terminal,
      'Yesterday is empty. Do it first? y/N',
      isAnswer,
      'Type y, or Enter to skip.',
    )
    if (/^y/i.test(answer)) {
      given.day_before = {}
      terminal.say('', ...ui.header('Yesterday', longDay(eve)))
      await askDay(terminal, context, eve, given.day_before)
      terminal.say('', ...ui.header('Today', longDay(day)))
    }
  }
  await askDay(terminal, context, day, given, () => askQuestion(terminal, context, given))
}

/** A question that was closed while they typed still gets their words. */
function answerQuestion(tx: Transaction, id: string | undefined, answer: string) {
  const question = id ? findQuestion(tx, id) : openQuestions(tx).at(-1)
  if (!question) throw new EtraceError('not_found', `question: ${id ? `there is no ${id}` : 'none is open'}`)
  const picked = /^[12]$/.test(answer.trim()) ? question.candidates[Number(answer) - 1] : undefined
  const words = (picked ?? answer).trim().replaceAll('<!-- hint:', '&lt;!-- hint:')
  sayInNote(tx, tx.clock.today, `[${question.id}] ${words}`)
  return { id: question.id, text: words }
}

function weekUpTo(folder: Journal, last: Day) {
  const first = addDays(last, -6)
  const moods = moodsOf(withTypedRatings(folder, first, last), first, last)
  return eachDay(first, last).map((date) => ({ date, mood: moodOn(moods, date) }))
}

export default mutation({
  summary: 'The day in twenty seconds: it asks for your mood, habits, amounts and a line',
  access: 'owner',
  input,
  positionals: ['date'],
  personsText: 'inserts',
  namesItsZone: true,
  examples: [
    'checkin --mood 4 --done run --not-done yoga --amount sleep=7.5h',
    'checkin yesterday --text "A quiet day"',
  ],
  async ask(typed, terminal, context) {
    if (saysAnything(typed) || typed.answer || typed.day_before) return {}
    if (!terminal.interactive)
      throw new EtraceError(
        'usage',
        'checkin: has no terminal to ask in',
        'pass --mood, --done, --not-done, --amount or --text',
      )
    // The day is fixed now, since midnight may come before the last answer.
    const day = context.clock.day(typed.date)
    const given: Input = { date: day }
    if (day > context.clock.today) return given
    try {
      await interview(terminal, context, day, given)
    } catch (error) {
      const hasAnswers = saysAnything(given) || saysAnything(given.day_before ?? {}) || given.answer
      if (error instanceof Cancelled) return given
      if (!hasAnswers || !(error instanceof EtraceError)) throw error
      context.warn(error.message)
    }
    terminal.say('')
    return given
  },
  run(tx, { date: typed, question, answer, day_before = {}, ...given }) {
    const date = tx.clock.day(typed)
    if (date > tx.clock.today) refuseIfAny([`date: ${date} has not begun yet`])
    const days = [[addDays(date, -1), day_before] as const, [date, given] as const]
      .filter(([, answered]) => saysAnything(answered))
      .map(([day, answered]) => recordDay(tx, day, answered))
      .map(({ reading, ...day }) => ({ ...day, reading: reading ? readingRow(tx, reading) : null }))
    const answered = answer ? answerQuestion(tx, question, answer) : null
    const care = careFor(tx, given.mood, given.text, day_before.mood, day_before.text, answer)
    return { date, time: tx.clock.time, days, answered, week: weekUpTo(tx, date), ...care }
  },
  async after(context, result, { text }) {
    const { date, time, days } = result
    const reading = days.findLast((day) => day.reading)?.reading
    if (reading) rememberReading(context, reading.id)
    if (text) rememberEntry(context, { date, time })
    return result
  },
  view({ days, answered, week, care }, ui) {
    if (days.length === 0 && !answered) return ui.remark('Nothing was answered, so nothing was written.')
    const width = ui.width < 37 ? 4 : ui.width < 51 ? 5 : 7
    const cell = (text: string) => padEnd(text, width)
    return [
      days.map(({ date, reading, lines, unread }) => [
        ui.done(`Checked in for ${longDay(date)}`),
        reading && ui.text(`Mood ${shortNumber(reading.P)} of 5${reading.word ? `, ${reading.word}` : ''}`),
        lines !== '' && wordsView(lines, ui),
        unreadView(unread, ui, 3),
      ]),
      answered && ui.done(`Answered: ${answered.text}`),
      week.filter(({ mood }) => mood).length > 1 && [
        '',
        `  ${week.map(({ date }) => ui.dim(cell(WEEKDAY_NAMES[weekday(date)]?.slice(0, 3) ?? ''))).join('')}`,
        `  ${week.map(({ mood }) => cell(!mood ? ui.dim('·') : width > 4 ? moodText(mood, ui).replace(' ', width > 5 ? ' ' : '') : moodCell(mood, ui))).join('')}`,
      ],
      careView(care, ui),
    ]
  },
})
