/** Gap fill. An item that a day lacks is taken from the nearest real values, and is always marked as a fill. */
import { type Day, daysBetween, LAST_DAY } from '../../core/days.ts'
import { nextRevision } from '../../journal/ids.ts'
import { defineSummary, type Journal, type Transaction } from '../../journal/journal.ts'
import { G_CODES, type GCode } from '../../journal/preset.ts'
import { sameContent, withoutNulls } from '../../journal/revisions.ts'
import { currentG, type GItem, type GRecord, gLog, isFill, itemOf, realItems } from './g.ts'

const MIDDLE_OF_SCALE = 5

const bitOf = (code: GCode) => 1 << G_CODES.indexOf(code)

/** For each month, a bit for every item that any revision had a real value of, so that a search can skip the rest. */
const realByMonth = defineSummary({
  name: 'g-real-by-month',
  log: gLog,
  start: (): Record<string, number> => ({}),
  add(bits, record) {
    const month = record.date.slice(0, 7)
    bits[month] = realItems(record).reduce((all, { code }) => all | bitOf(code), bits[month] ?? 0)
  },
})

type Neighbour = { date: Day; value: number }
type Neighbours = (code: GCode, day: Day) => { left?: Neighbour; right?: Neighbour }

/** Finds an item's nearest real values around a day. It holds for as long as no real value changes. */
function neighbourSearch(folder: Journal): Neighbours {
  const bits = folder.summary(realByMonth)
  const months = Object.keys(bits).sort()
  const read = new Map<string, GRecord[]>()
  const valuesIn = (month: string, code: GCode): Neighbour[] => {
    if (!((bits[month] ?? 0) & bitOf(code))) return []
    const records = read.get(month) ?? currentG(folder, `${month}-01`, `${month}-31`)
    read.set(month, records)
    return records.flatMap(({ date, items }) => {
      const item = itemOf(items, code)
      return item && !isFill(item) ? { date, value: item.value } : []
    })
  }
  return (code, day) => {
    const own = day.slice(0, 7)
    let left: Neighbour | undefined
    let right: Neighbour | undefined
    for (let at = months.findLastIndex((month) => month <= own); !left && at >= 0; at--)
      left = valuesIn(months[at] ?? '', code).findLast(({ date }) => date < day)
    for (let at = months.findLastIndex((month) => month < own) + 1; !right && at < months.length; at++)
      right = valuesIn(months[at] ?? '', code).find(({ date }) => date > day)
    return { left, right }
  }
}

function fillFor(code: GCode, day: Day, { left, right }: ReturnType<Neighbours>): GItem {
  const fill = (method: string, value: number, neighbors: Neighbour[]): GItem => {
    return { code, value, provenance: 'gap_fill', source: `gap_fill:${method}`, confidence: 'low', method, neighbors }
  }
  if (!left) return fill('scale_prior', MIDDLE_OF_SCALE, [])
  if (!right) return fill('continuity_carry_forward', left.value, [left])
  const share = daysBetween(left.date, day) / daysBetween(left.date, right.date)
  return fill('historical_bridge', left.value + (right.value - left.value) * share, [left, right])
}

const completed = (real: GItem[], day: Day, around: Neighbours) =>
  G_CODES.map((code) => itemOf(real, code) ?? fillFor(code, day, around(code, day)))

/** All eight items of a day: its real ones, and a fill for each of the rest. */
export const withFills = (folder: Journal, day: Day, real: GItem[]): GItem[] =>
  completed(real, day, neighbourSearch(folder))

type Links = Pick<GRecord, 'supersedes' | 'also_supersedes' | 'entered_by' | 'ratings'>

export function appendRevision(tx: Transaction, date: Day, items: GItem[], { supersedes, ...rest }: Links): GRecord {
  const { id, revision } = nextRevision(tx, gLog, 'G', date)
  const filled = items.filter(isFill).map(({ code }) => code)
  const content = { items, explicit_gap_fill: filled.length > 0, filled }
  const record = { id, date, revision, ...content, created_at: tx.clock.timestamp, supersedes, ...withoutNulls(rest) }
  tx.append(gLog, record)
  return record
}

/** The same days as stretches that are in order and do not overlap. */
function joined(stretches: { from: Day; to: Day }[]) {
  const result: typeof stretches = []
  for (const { from, to } of stretches.sort((a, b) => daysBetween(b.from, a.from))) {
    const last = result.at(-1)
    if (!last || from > last.to) result.push({ from, to })
    else if (to > last.to) last.to = to
  }
  return result
}

function refill(tx: Transaction, around: Neighbours, from: Day, to: Day): Day[] {
  return currentG(tx, from, to).flatMap((record) => {
    const { id, date, entered_by, ratings } = record
    const items = completed(realItems(record), date, around)
    if (sameContent(items, record.items)) return []
    return appendRevision(tx, date, items, { supersedes: id, entered_by, ratings }).date
  })
}

/**
 * Brings up to date the fills that a change to `codes` on `days` can reach: those between the real values on either
 * side. Returns the days that gained a revision. After a merge, pass the days whose G records came in.
 */
export function refillAround(tx: Transaction, days: Day[], codes: readonly GCode[] = G_CODES): Day[] {
  const around = neighbourSearch(tx)
  const stretches = days.flatMap((day) =>
    codes.map((code) => {
      const { left, right } = around(code, day)
      // With no real value before them, earlier days hold the middle of the scale whatever follows.
      return { from: left?.date ?? day, to: right?.date ?? LAST_DAY }
    }),
  )
  return joined(stretches).flatMap(({ from, to }) => refill(tx, around, from, to))
}
