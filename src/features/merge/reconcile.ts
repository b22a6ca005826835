/** What one machine enforces as it writes, enforced again on the records of two. */
import type { Day } from '../../core/days.ts'
import { halfUp, sum } from '../../core/numbers.ts'
import { nextRevision } from '../../journal/ids.ts'
import type { Transaction } from '../../journal/journal.ts'
import { G_CODES, type GCode } from '../../journal/preset.ts'
import { byCreation, heads, supersededBy, superseding } from '../../journal/revisions.ts'
import { type GRecord, gLog, isOwnValue, itemOf, realItems, resolveDay } from '../g/g.ts'
import { appendRevision, withFills } from '../g/g-fill.ts'
import { currentXp, xpLog } from '../xp/xp.ts'

/** An event counts once: on the day that booked it first. */
export function reconcileXp(tx: Transaction): void {
  const scored = tx.months(xpLog).flatMap((month) => currentXp(tx, `${month}-01`, `${month}-31`))
  const booked = new Map<string, Day>()
  for (const record of scored.filter(({ events }) => events.length > 0).sort(byCreation)) {
    const { date, dimensions, ordinary } = record
    const events = record.events.filter(({ event_id }) => {
      const first = booked.get(event_id)
      if (first && first !== date)
        tx.warn(`${date}: the XP event ${event_id} was booked on ${first} too, and counts there`)
      return !first || first === date
    })
    for (const { event_id } of events) booked.set(event_id, date)
    if (events.length === record.events.length) continue
    const total = halfUp(sum([...Object.values(dimensions), ...events].map(({ points }) => points)) + ordinary)
    const links = { ...nextRevision(tx, xpLog, 'XP', date), ...superseding(record, heads(tx.records(xpLog, date))) }
    tx.append(xpLog, { date, dimensions, ordinary, events, total, ...links, created_at: tx.clock.timestamp })
  }
}

function ownValue(record: GRecord, code: GCode): number | undefined {
  const item = itemOf(record.items, code)
  return item && isOwnValue(item) ? item.value : item?.self_value
}

/** Whether a record, or one that it replaced, had this self-report. */
function hasSeen(records: GRecord[], record: GRecord, code: GCode, value: number): boolean {
  const earlier = records.filter(({ id, revision }) => revision < record.revision && supersededBy(record).includes(id))
  return ownValue(record, code) === value || earlier.some((before) => hasSeen(records, before, code, value))
}

/** An item that the person rated on either machine stays their rating, whichever submission won. */
export function reconcileG(tx: Transaction, days: Day[]): void {
  for (const date of days) {
    const records = tx.records(gLog, date)
    const { current, rivals } = resolveDay(records)
    if (!current || rivals.length === 0) continue
    const ratings = { ...current.ratings }
    const taken = G_CODES.flatMap((code) => {
      const held = ownValue(current, code)
      const rival = rivals.findLast((record) => {
        const value = ownValue(record, code)
        if (value === undefined || hasSeen(records, current, code, value)) return false
        return held === undefined || hasSeen(records, record, code, held)
      })
      if (rival?.ratings?.[code]) ratings[code] = rival.ratings[code]
      return itemOf(rival?.items ?? [], code) ?? []
    })
    if (taken.length === 0) continue
    const real = G_CODES.flatMap((code) => itemOf([...taken, ...realItems(current)], code) ?? [])
    appendRevision(tx, date, withFills(tx, date, real), {
      ...superseding(current, rivals),
      entered_by: current.entered_by,
      ratings: Object.keys(ratings).length > 0 ? ratings : undefined,
    })
  }
}
