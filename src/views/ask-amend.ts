/** `amend` with no change on the line: which one, and what it should say. */

import { dateWords } from '../core/date-words.ts'
import { addDays, type Day, longDay, parseDay } from '../core/days.ts'
import { EtraceError } from '../core/errors.ts'
import { canAmend, dayOfTarget, idOfTarget, type Target, targetsOn, timeOfTarget } from '../features/amend/target.ts'
import { levelsText } from '../features/mood/pad-block.ts'
import { slotLabel } from '../features/mood/slots.ts'
import type { Context } from '../services/context.ts'
import type { Terminal } from '../terminal/terminal.ts'
import { harmless, truncate } from '../terminal/text.ts'
import { askForMood, askUntil } from './ask-mood.ts'

const OFFERED = 9

const brief = (target: Target) =>
  target.kind === 'entry'
    ? target.entry.text.replace(/\s+/g, ' ')
    : `mood: ${levelsText(target.reading.point)} ${target.reading.point.word ?? ''}`

export async function chooseTarget(terminal: Terminal, context: Context, last: Target, on?: Day): Promise<Target> {
  const [{ ui }, { today }] = [terminal, context.clock]
  const days = on ? [on] : [...new Set([addDays(today, -1), today, dayOfTarget(last)])].sort()
  const all = context.read((folder) => days.flatMap((day) => targetsOn(folder, day))).filter(canAmend)
  const isLast = (target: Target) => idOfTarget(target) === idOfTarget(last)
  const offered = all.filter((target, at) => on || isLast(target) || at >= all.length - OFFERED)
  if (offered.length < 2) return last
  for (const [at, target] of offered.entries()) {
    const day = dayOfTarget(target)
    if (offered.findIndex((each) => dayOfTarget(each) === day) === at) terminal.say(ui.bold(longDay(day)))
    const line = `  ${ui.accent(String(at + 1))} ${ui.dim(slotLabel(timeOfTarget(target)))} ${harmless(brief(target))}`
    terminal.say(truncate(line, ui.width))
  }
  const question = `Which one (Enter for ${offered.findIndex(isLast) + 1})?`
  const isOffered = (answer: string) => answer === '' || offered[Number(answer) - 1] !== undefined
  const answer = await askUntil(terminal, question, isOffered, `Type a number from 1 to ${offered.length}.`)
  return offered[Number(answer) - 1] ?? last
}

async function askText(terminal: Terminal, old: string): Promise<string | undefined> {
  const isOneLine = harmless(old) === old && !old.includes('\n')
  if (!isOneLine) terminal.say(...terminal.ui.quote(harmless(old)))
  const text = await terminal.askText(isOneLine ? 'Text:' : 'New text (Enter keeps it):', isOneLine ? old : '')
  return text.trim() ? text : undefined
}

export async function askChange(terminal: Terminal, context: Context, target: Target) {
  if (!canAmend(target)) throw inTheNote(target)
  const change =
    target.kind === 'entry'
      ? { text: await askText(terminal, target.entry.text) }
      : { mood: await askForMood(terminal, context, `Mood (Enter keeps ${levelsText(target.reading.point)}):`) }
  const isDate = (answer: string) => answer === '' || !!(parseDay(answer) ?? dateWords(answer))
  const help = 'Type a day, such as yesterday, monday or 2026-03-02.'
  const date = await askUntil(terminal, `Day (Enter keeps ${dayOfTarget(target)}):`, isDate, help)
  return { ...change, date: date || dayOfTarget(target) }
}

export const inTheNote = (target: Target) =>
  new EtraceError(
    'conflict',
    `id: ${idOfTarget(target)} is read from a table or a field of the note`,
    `change it there: etrace edit ${dayOfTarget(target)}`,
  )
