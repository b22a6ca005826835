/** The part of a briefing that one task needs beside its prompt, which has the rules, the scales and the clock. */
import { isObject } from '../../core/fields.ts'
import type { Task } from '../../journal/settings.ts'
import type { Briefing } from './briefing.ts'
import type { DayBriefing } from './day.ts'

/** Leaves room for the prompt below the 24,000 bytes at which agents' hosts begin to cut. */
const MOST_BYTES = 14_000

const IN_THE_PROMPT = ['date', 'today', 'now', 'timezone', 'language', 'rules', 'rules_version', 'scales']
const NEVER_NEEDED = ['missing', 'omitted', 'store_revision', 'withheld']
const FOR_DAILY = ['booked_events', 'earlier_events']

const UNNEEDED: Record<Task, string[]> = {
  calibrate: FOR_DAILY,
  feedback: [...FOR_DAILY, 'pad_accuracy'],
  daily: ['open_questions'],
  g: [...FOR_DAILY, 'open_questions', 'pad_accuracy', 'memories'],
  audit: [...FOR_DAILY, 'pad_accuracy'],
}

const isEmpty = (value: unknown) =>
  value === null ||
  value === undefined ||
  value === '' ||
  (typeof value === 'object' && Object.keys(value).length === 0)

function withoutEmpty(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutEmpty)
  if (!isObject(value)) return value
  const fields = Object.entries(value).map(([key, field]) => [key, withoutEmpty(field)])
  return Object.fromEntries(fields.filter(([, field]) => !isEmpty(field)))
}

/** `morning 4/2/3`, with a dash for an axis that was not rated, and who gave the numbers unless the agent did. */
function readingLine(reading: NonNullable<DayBriefing['readings']>[number]): string {
  const { slot, P, A = '-', D = '-', word, note, provenance, entered_by } = reading
  const origin = provenance === 'self_report' && (entered_by === 'agent' ? '(relayed)' : '(self)')
  return [slot, `${P}/${A}/${D}`, word, origin, note].filter(Boolean).join(' ')
}

function dayFor(task: Task, day: DayBriefing, isLast: boolean) {
  const { note: _path, withheld: _count, words, blocks, readings, self_ratings, xp, g, asked, ...rest } = day
  const texts = Object.fromEntries(Object.entries(blocks ?? {}).map(([name, { text }]) => [name, text]))
  const readings_PAD = readings?.map(readingLine).join('; ')
  const prediction = g?.prediction
  const parts: Record<Task, object> = {
    calibrate: {
      readings_PAD,
      asked: asked?.flatMap(({ dedupe_key, status }) => (status === 'open' ? [] : dedupe_key)),
    },
    feedback: { readings_PAD, blocks: texts, xp, g: { prediction, items: g?.items } },
    daily: { self_ratings: { pad: self_ratings?.pad }, readings_PAD, xp, blocks: texts },
    g: { self_ratings: { g: isLast ? self_ratings?.g : [] }, g: { prediction, items: g?.items } },
    audit: { blocks: texts },
  }
  const said = words?.flatMap(({ block, text }) => (text ? (block === 'journal' ? text : `(${block}) ${text}`) : []))
  return withoutEmpty({ ...rest, words: said?.join('\n\n'), ...parts[task] })
}

const bytesOf = (value: unknown) => new TextEncoder().encode(JSON.stringify(value)).length

/** Over the budget the oldest days go, never the last, and `omitted` says how to get them. */
export function briefingFor(task: Task, briefing: Briefing): Record<string, unknown> {
  const dropped = [...IN_THE_PROMPT, ...NEVER_NEEDED, ...UNNEEDED[task]]
  const days = briefing.days.map((day) => dayFor(task, day, day.date === briefing.date))
  const fields = Object.entries({ ...briefing, days }).filter(([key]) => !dropped.includes(key))
  const lean = Object.fromEntries(
    fields.map(([key, field]) => [key, withoutEmpty(field)]).filter(([, field]) => !isEmpty(field)),
  )
  let omitted: string | undefined
  for (const { date } of briefing.days.slice(0, -1)) {
    if (bytesOf({ ...lean, days }) <= MOST_BYTES) break
    days.shift()
    omitted = `days up to ${date}: etrace note context ${date} --days N`
  }
  return { ...lean, days, omitted }
}
