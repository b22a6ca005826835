/** Works out again what each machine derived from only its own records: G's fills, the charts and the audits. */
import { type Day, isDay } from '../../core/days.ts'
import { EtraceError } from '../../core/errors.ts'
import { refillAround } from '../../features/g/g-fill.ts'
import { writeAudit } from '../../features/loop/audit-report.ts'
import type { Transaction } from '../../journal/journal.ts'
import { redrawChart, redrawCharts } from './charts.ts'

/** The paths that each side changed. */
export interface Changed {
  ours: string[]
  theirs: string[]
}

/** Each kind of drawn file, and the files that it is drawn from. */
const DRAWINGS = [
  [/^charts\/\d{4}-[\w-]+-pad\.svg$/, /^data\/pad\.jsonl$/],
  [/^charts\/\d{4}-[\d-]+-g-\d+d\.svg$/, /^data\/g\.jsonl$/],
  [/^audits\/\d{4}-W\d\d\.(?:md|json)$/, /^data\/(?:questions|feedback\w*|decisions|usage|rules)\./],
] as const

export const isDrawn = (path: string): boolean => DRAWINGS.some(([name]) => name.test(path))

/** What one side drew without seeing the other's records. */
const outOfDate = (drawer: string[], other: string[]) =>
  DRAWINGS.flatMap(([name, source]) =>
    other.some((path) => source.test(path)) ? drawer.filter((path) => name.test(path)) : [],
  )

function redraw(tx: Transaction, path: string): void {
  const drawn = tx.readFile(path)
  if (!drawn || redrawChart(tx, path)) return
  const lastDay = /^ {2}"to": "(.{10})"/m.exec(String(drawn))?.[1] ?? ''
  if (isDay(lastDay)) writeAudit(tx, lastDay)
}

/** `days` are those of the records that only one side had, in each log that both sides wrote. */
export function redrawAfterMerge(tx: Transaction, { ours, theirs }: Changed, days: Map<string, Day[]>): void {
  if (ours.length === 0) return
  const [pad = [], g = []] = [days.get('data/pad.jsonl'), days.get('data/g.jsonl')]
  try {
    const drawn = redrawCharts(tx, { pad, g: g.length > 0 ? [...g, ...refillAround(tx, g)] : [] })
    const stale = [...outOfDate(ours, theirs), ...outOfDate(theirs, ours)].map((path) => path.replace(/\.md$/, '.json'))
    for (const path of new Set(stale)) if (!drawn.includes(path)) redraw(tx, path)
  } catch (error) {
    // A drawing can be made again at any time, so it must not hold up the records.
    if (!(error instanceof EtraceError) || error.code === 'io') throw error
    tx.warn(`not every chart and audit was drawn again: ${error.message}`)
  }
}
