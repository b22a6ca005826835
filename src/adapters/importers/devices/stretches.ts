/** Amounts over stretches of time, from sources that overlap: a watch and a phone count the same steps. */
import type { Day } from '../../../core/days.ts'
import { sum } from '../../../core/numbers.ts'
import { ascending } from '../../../core/order.ts'

export interface Source {
  name: string
  /** The lower, the more trusted. */
  rank: number
}

/** In seconds since 1970. */
interface Span {
  start: number
  end: number
}
type Stretch = Span & { amount: number }
type DayAt = (seconds: number) => Day

const DAY = 86_400
const NIGHT_GAP = 2 * 3600

/** Sorted and apart. */
function merged(spans: Span[]): Span[] {
  const joined: Span[] = []
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = joined.at(-1)
    if (last && start <= last.end) last.end = Math.max(last.end, end)
    else if (end > start) joined.push({ start, end })
  }
  return joined
}

/** `covered` is sorted and apart, and nothing before `from` reaches the span. */
function uncoveredShare({ start, end }: Span, covered: Span[], from: number): number {
  if (start === end) return (covered[from]?.start ?? Infinity) <= start ? 0 : 1
  let seconds = end - start
  for (let at = from, other = covered[at]; other && other.start < end; other = covered[++at])
    seconds -= Math.min(end, other.end) - Math.max(start, other.start)
  return seconds / (end - start)
}

/** An export holds millions, so each takes twelve bytes, in a list for its source and its day in UTC. */
export function createStretches() {
  const bySource = new Map<Source, Map<number, { cells: Float32Array; used: number }>>()

  function add(source: Source, { start, end, amount }: Stretch): void {
    const days = bySource.get(source) ?? new Map()
    bySource.set(source, days)
    const day = Math.floor(start / DAY)
    const list = days.get(day) ?? { cells: new Float32Array(12), used: 0 }
    days.set(day, list)
    if (list.used === list.cells.length) {
      const longer = new Float32Array(3 * Math.ceil(list.used / 2.4))
      longer.set(list.cells)
      list.cells = longer
    }
    list.cells.set([start - day * DAY, end - start, amount], list.used)
    list.used += 3
  }

  /** In order, without the exact repeats that a second sync leaves. */
  function listed(source: Source, day: number): Stretch[] {
    const { cells = [], used = 0 } = bySource.get(source)?.get(day) ?? {}
    const stretches = Array.from({ length: used / 3 }, (_, at) => {
      const start = day * DAY + (cells[3 * at] ?? 0)
      return { start, end: start + (cells[3 * at + 1] ?? 0), amount: cells[3 * at + 2] ?? 0 }
    })
    const compare = (a: Stretch, b: Stretch) => a.start - b.start || a.end - b.end || a.amount - b.amount
    return stretches.sort(compare).filter((each, at) => at === 0 || compare(each, stretches[at - 1] ?? each) !== 0)
  }

  const daysOf = (source: Source) => [...(bySource.get(source)?.keys() ?? [])].sort((a, b) => a - b)
  const ranked = () => [...bySource.keys()].sort((a, b) => a.rank - b.rank || ascending(a.name, b.name))

  /** Each stretch counts on the day that it starts, by the share of its time that better sources leave uncovered. */
  function totals(dayAt: DayAt): Map<Day, number> {
    const sums = new Map<Day, number>()
    const sources = ranked()
    /** For each source, what began on an earlier day and still runs. */
    const running = new Map<Source, Span[]>()
    for (const day of [...new Set(sources.flatMap(daysOf))].sort((a, b) => a - b)) {
      let covered: Span[] = []
      for (const [place, source] of sources.entries()) {
        const own = listed(source, day)
        const reach = own.reduce((last, { end }) => Math.max(last, end), 0)
        for (let later = day + 1; place > 0 && later * DAY < reach; later++)
          covered = merged([...covered, ...sources.slice(0, place).flatMap((better) => listed(better, later))])
        let from = 0
        for (const stretch of own) {
          while ((covered[from]?.end ?? Infinity) <= stretch.start) from += 1
          const date = dayAt(stretch.start)
          sums.set(date, (sums.get(date) ?? 0) + stretch.amount * uncoveredShare(stretch, covered, from))
        }
        const spans = [...(running.get(source) ?? []), ...own]
        if (spans.length > 0 && place < sources.length - 1) covered = merged([...covered, ...spans])
        running.set(source, merged(spans.filter(({ end }) => end > (day + 1) * DAY)))
      }
    }
    return sums
  }

  /** Minutes asleep, on the day of waking, by that day's best source. Of two that rank alike, the longer counts. */
  function nights(dayAt: DayAt): Map<Day, number> {
    const best = new Map<Day, { rank: number; minutes: number }>()
    for (const source of ranked()) {
      const spans = merged(daysOf(source).flatMap((day) => merged(listed(source, day))))
      const own = new Map<Day, number>()
      let first = 0
      for (const [at, { end }] of spans.entries()) {
        if ((spans[at + 1]?.start ?? Infinity) - end < NIGHT_GAP) continue
        const seconds = sum(spans.slice(first, at + 1).map((span) => span.end - span.start))
        own.set(dayAt(end), (own.get(dayAt(end)) ?? 0) + seconds / 60)
        first = at + 1
      }
      for (const [date, minutes] of own) {
        const other = best.get(date)
        if (!other || (other.rank === source.rank && other.minutes < minutes))
          best.set(date, { rank: source.rank, minutes })
      }
    }
    return new Map([...best].map(([date, { minutes }]) => [date, minutes]))
  }

  return { add, totals, nights }
}
