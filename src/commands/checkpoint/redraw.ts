/** Works out again what each machine derived from only its own records: G's fills, the charts and the audits. */
import { isDay } from '../../domain/days.ts'
import type { Transaction } from '../../domain/folder.ts'
import { gLog } from '../../domain/models/g.ts'
import { refillAround } from '../../domain/models/g-fill.ts'
import { padLog } from '../../domain/models/pad.ts'
import { redrawChart, redrawCharts } from '../charts.ts'

export interface Overlap {
  /** For each log, the records that only one machine had. */
  records: Map<string, Record<string, unknown>[]>
  /** The charts and audits that both machines drew. */
  drawings: string[]
}

export function redrawAfterMerge(tx: Transaction, { records, drawings }: Overlap): void {
  const daysIn = (log: string) => [...new Set(records.get(log)?.map(({ date }) => String(date)))].filter(isDay)
  const refilled = refillAround(tx, daysIn(gLog.name))
  const drawn = redrawCharts(tx, { pad: daysIn(padLog.name), g: [...daysIn(gLog.name), ...refilled] })
  for (const path of drawings) if (!drawn.includes(path)) redrawChart(tx, path)
}
