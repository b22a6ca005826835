/** The questions of `checkin`. Each answer is put into `answers` at once, so that Ctrl-C loses none. */
import type { Day } from '../core/days.ts'
import { shortNumber } from '../core/numbers.ts'
import { misspelt } from '../core/suggest.ts'
import { speaksOfHarm } from '../features/care/phrases.ts'
import { isQuietDay } from '../features/care/quiet-days.ts'
import { amountFor, isTrackerName, labelOf } from '../features/checkin/lines.ts'
import { promptFor } from '../features/checkin/prompts.ts'
import type { Answers } from '../features/checkin/record.ts'
import type { Item, Usual } from '../features/checkin/usual.ts'
import { selfReports } from '../features/mood/pad.ts'
import { slotLabel } from '../features/mood/slots.ts'
import { rangeOf } from '../journal/mood-scale.ts'
import type { Context } from '../services/context.ts'
import { Cancelled, type Terminal } from '../terminal/terminal.ts'
import { harmless, padEnd, widthOf } from '../terminal/text.ts'
import type { Ui } from '../terminal/ui.ts'
import { askForMood, askUntil } from './ask-mood.ts'

const LEVELS = ['awful', 'bad', 'okay', 'good', 'great']
const SAME = '='

/** Side by side, in as many columns as fit. */
function columns(cells: string[], ui: Ui): string[] {
  const inOneRow = `  ${cells.join('   ')}`
  if (widthOf(inOneRow) <= ui.width) return [inOneRow]
  const width = Math.max(...cells.map(widthOf)) + 2
  const count = Math.max(1, Math.floor(ui.width / width))
  const rows = Array.from({ length: Math.ceil(cells.length / count) }, (_, at) =>
    cells.slice(at * count, (at + 1) * count),
  )
  return rows.map((row) => `  ${row.map((cell) => padEnd(cell, width)).join('')}`.trimEnd())
}

/** Someone who has rated out of ten for years is asked out of ten. */
export async function askDaysMood(terminal: Terminal, context: Context, day: Day, answers: Answers) {
  const [{ ui }, own] = [terminal, rangeOf(context.settings.mood_scale ?? '')]
  const earlier = context
    .read((folder) => selfReports(folder, day))
    .map(({ point }) => `${shortNumber(point.P)} of 5 (${slotLabel(point.slot)})`)
  const keys = own
    ? own.map((level, at) => `${ui.accent(String(level))} ${LEVELS.at(-at)}`)
    : LEVELS.map((word, at) => `${ui.accent(String(at + 1))} ${word}`)
  const soFar = earlier.length > 0 ? ui.remark(`So far: ${earlier.slice(-3).join(', ')}`) : []
  terminal.say(...ui.section('Mood'), ...columns(keys, ui), ...soFar)
  const onOwnScale = (typed: string) =>
    typed.replace(/^-?\d+(?:[.,]\d+)?(?=\s+\D*$|$)/, (number) => (own ? `${number}/${own[1]}` : number))
  answers.mood = await askForMood(
    terminal,
    context,
    own ? `${own.join(' to ')}, or a word:` : '1-5, or a word:',
    onOwnScale,
  )
}

/** The habits that an answer ticks, by key, by name or as new ones; or else what is wrong with it. */
function ticksIn(answer: string, { habits, itemNamed }: Usual): Item[] | string {
  const words = answer
    .normalize('NFKC')
    .split(/[\s,;、]+/)
    .filter(Boolean)
  const parts = words.flatMap((word) => (/^\d+$/.test(word) && habits.length <= 9 ? [...word] : word))
  const items: Item[] = []
  for (const part of parts) {
    if (/^(0|no|none|n)$/i.test(part)) continue
    const isNew = /^[+#@]./.test(part) || (habits.length === 0 && part.length > 1)
    const named = itemNamed(part.replace(/^\+/, ''))
    const known = /^\d+$/.test(part) ? habits[Number(part) - 1] : habits.find(({ name }) => name === named.name)
    if (known) items.push(known)
    else if (/^(all|\*)$/i.test(part)) items.push(...habits)
    else if (isNew && isTrackerName(named)) items.push(named)
    else {
      const guess = misspelt(
        part,
        habits.map(({ name }) => name),
      )
      return `"${part}" is not on the list. ${guess ? `Did you mean ${guess}?` : 'To add a habit, type +name.'}`
    }
  }
  return [...new Map(items.map((item) => [item.name, item])).values()]
}

async function askAmount(terminal: Terminal, item: Item, answers: Answers) {
  const known = item.last ? ` (${SAME} for ${item.last.text})` : item.unit ? ` (${item.unit})` : ''
  const read = (answer: string) => amountFor(item, answer === SAME ? (item.last?.text ?? '') : answer)
  const help = `Type one value, such as ${harmless(item.last?.text ?? '7.5')}, or Enter to skip.`
  const answer = await askUntil(terminal, `${labelOf(item)}${known}:`, (text) => !text || !!read(text), help)
  if (answer) answers.amount = [...(answers.amount ?? []), `${item.name}=${read(answer)}`]
}

export async function askHabits(terminal: Terminal, usual: Usual, answers: Answers) {
  const [{ ui }, { habits }] = [terminal, usual]
  const isDone = ({ noted }: Item) => noted === 'done' || noted === 'amount'
  if (habits.length > 0 && habits.every(isDone)) return
  const cells = habits.map((item, at) =>
    isDone(item) ? ui.dim(`✓ ${harmless(labelOf(item))}`) : `${ui.accent(String(at + 1))} ${harmless(labelOf(item))}`,
  )
  const example = habits.length > 1 ? `1 ${Math.min(3, habits.length)}` : '1'
  const help =
    habits.length > 0
      ? `Type their numbers, as in ${example}. 0 is none, +name adds one.`
      : 'Name any to keep up, such as: walk read'
  terminal.say(...ui.section('Habits'), ...(cells.length > 0 ? columns(cells, ui) : []), ...ui.remark(help))
  for (;;) {
    const answer = (await terminal.ask('Done:')).trim()
    if (answer === '') return
    const ticks = ticksIn(answer, usual)
    if (typeof ticks === 'string') {
      terminal.say(...ui.warning(harmless(ticks)))
      continue
    }
    const fresh = ticks.filter((item) => !isDone(item))
    answers.done = fresh.map(({ name }) => name)
    answers.not_done = habits.flatMap(({ name }) => (ticks.some((item) => item.name === name) ? [] : name))
    for (const item of fresh) if (item.takesAmount) await askAmount(terminal, item, answers)
    return
  }
}

export async function askAmounts(terminal: Terminal, { amounts }: Usual, answers: Answers) {
  const open = amounts.filter(({ noted, name }) => noted !== 'amount' && !answers.done?.includes(name))
  if (open.length > 0) terminal.say(...terminal.ui.section('Amounts'))
  for (const item of open) await askAmount(terminal, item, answers)
}

/** Words that were half typed at Ctrl-C are kept too. */
export async function askWords(terminal: Terminal, question: string, keep: (text: string) => void) {
  try {
    const text = await terminal.askText(question)
    if (text.trim()) keep(text)
  } catch (error) {
    if (error instanceof Cancelled && error.typed.trim()) keep(error.typed)
    throw error
  }
}

export async function askLine(terminal: Terminal, context: Context, day: Day, answers: Answers) {
  const { ui } = terminal
  const isQuiet = speaksOfHarm(answers.mood ?? '') || context.read((folder) => isQuietDay(folder, day))
  terminal.say(...ui.section('In your words'), ...(isQuiet ? [] : ui.remark(promptFor(day, context.settings.language))))
  await askWords(terminal, '›', (text) => {
    answers.text = text
  })
}
