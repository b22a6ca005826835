/** Writes one day's check-in. */
import type { Day } from '../../core/days.ts'
import { refuseIfAny } from '../../core/errors.ts'
import { linesOf } from '../../document/paragraphs.ts'
import { addJournalLine, timedLine } from '../../journal/add-line.ts'
import type { Transaction } from '../../journal/journal.ts'
import { newNote } from '../../journal/template.ts'
import { hasOwnNote } from '../../journal/write.ts'
import { redrawDay } from '../mood/draw.ts'
import { logMood, readMood } from '../mood/typed-mood.ts'
import { trackedOn } from '../trackers/trackers.ts'
import { amountFor, amountLine, habitLine, isTrackerName } from './lines.ts'
import { type Item, usualOn } from './usual.ts'

export interface Answers {
  mood?: string
  done?: string[]
  not_done?: string[]
  /** As `sleep=7.5h`. */
  amount?: string[]
  text?: string
}

export const saysAnything = ({ mood, done, not_done, amount, text }: Answers): boolean =>
  [mood, done, not_done, amount, text].some((answer) => answer?.length)

function readAnswers(tx: Transaction, date: Day, { done = [], not_done = [], amount = [] }: Answers) {
  const problems: string[] = []
  if (done.length + not_done.length + amount.length === 0) return { lines: [], undone: [] }
  const { itemNamed } = usualOn(tx, date)
  const named = (field: string, name: string): Item => {
    const item = itemNamed(name)
    if (!isTrackerName(item)) problems.push(`${field}: ${JSON.stringify(name)} cannot be the name of a tracker`)
    return item
  }
  const items = (field: string, names: string[]) =>
    new Map(names.flatMap((each) => each.split(',')).map((name) => [itemNamed(name).name, named(field, name)]))
  const amounts = new Map(
    amount.map((pair) => {
      const [, name = pair, typed = ''] = /^(.*?)[=:]+(.*)$/s.exec(pair) ?? []
      const item = named('amount', name)
      const value = amountFor(item, typed)
      if (!value) problems.push(`amount: ${JSON.stringify(pair)} is not a name and one value, such as sleep=7.5h`)
      return [item.name, { item, value: value ?? '' }]
    }),
  )
  const [ticked, undone] = [items('done', done), items('not_done', not_done)]
  for (const name of undone.keys())
    if (ticked.has(name) || amounts.has(name)) problems.push(`not_done: ${name} is also given as done`)
  refuseIfAny(problems)
  const lines = [
    ...[...ticked.values()].map((item) => habitLine(item, true, amounts.get(item.name)?.value)),
    ...[...amounts.values()].flatMap(({ item, value }) => (ticked.has(item.name) ? [] : amountLine(item, value))),
  ]
  return { lines, ticks: ticked.size, undone: [...undone.values()] }
}

/**
 * Makes the day's note with its template's boxes ticked, and returns the lines that the note then says already. In a
 * note that is there, no box is touched.
 */
function useTemplatesBoxes(tx: Transaction, date: Day, lines: string[]): string[] {
  const isNew = !hasOwnNote(tx, date)
  const rows = linesOf(isNew ? newNote(tx, date) : (tx.note(date)?.bytes.toString() ?? ''))
  const said = lines.filter((line) => {
    const at = rows.findIndex((row) => `- ${row.trim().slice(2)}` === line.replace('- [x] ', '- [ ] '))
    if (at < 0 || !line.startsWith('- [')) return false
    if (line.startsWith('- [x] ')) rows[at] = rows[at]?.replace('[ ]', '[x]') ?? ''
    return isNew || line.startsWith('- [ ] ')
  })
  if (isNew && said.length > 0) tx.editNote(date, { op: 'create', text: rows.join('') })
  return said
}

export function recordDay(tx: Transaction, date: Day, answers: Answers) {
  const mood = answers.mood ? readMood(answers.mood, tx) : undefined
  const { lines, ticks = 0, undone } = readAnswers(tx, date, answers)
  const unticked = undone.filter(({ noted }) => !noted).map((item) => habitLine(item, false))
  const list = lines.toSpliced(ticks, 0, ...unticked)
  const inTemplate = lines.length > 0 || answers.text ? useTemplatesBoxes(tx, date, list) : []
  const added = list.filter((line) => !inTemplate.includes(line)).join('\n')
  const written = [added, answers.text && timedLine(tx.clock.time, answers.text)].flatMap((text) =>
    text ? addJournalLine(tx, date, text).line : [],
  )
  // A day that is looked back on has no time of its own.
  const slot = date === tx.clock.today ? tx.clock.time : 'evening'
  const reading = mood && logMood(tx, date, slot, mood).reading
  if (reading) redrawDay(tx, date)
  const text = [...inTemplate, ...written].join('\n')
  return { date, reading, lines: text, ...trackedOn(tx, date, text) }
}
