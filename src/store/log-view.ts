/** One log as a call sees it: the stored records, found through the index, then those that the call has staged. */
import type { Day } from '../core/days.ts'
import type { Log, StoredRecord, Summary } from '../journal/journal.ts'
import type { Cache } from './cache.ts'
import { type LogIndex, newIndex, updateIndex } from './log-index.ts'
import { type LogSource, lines } from './log-source.ts'

interface Entry<R> {
  /** Orders entries as the file does. */
  position: number
  day: Day
  record: R
}

interface KeptSummary<S> {
  epoch: string
  cursor: number
  state: S
}

const MONTHS_IN_MEMORY = 36
const BYTES_IN_MEMORY = 2_000_000

export class LogView<R extends StoredRecord> {
  private readonly index: LogIndex
  private readonly storedMonths = new Map<string, Entry<R>[]>()
  private readonly stagedMonths = new Map<string, Entry<R>[]>()
  private readonly staged: R[] = []
  private whole?: R[]
  private readonly summaries = new Map<string, { state: unknown; stagedFed: number }>()

  constructor(
    private readonly log: Log<R>,
    private readonly source: LogSource,
    private readonly cache: Cache,
  ) {
    const kept = source.size > 0 ? cache.get<LogIndex>(`index-${log.name}`) : undefined
    const isCurrent = kept && source.stamp !== null && kept.stamp === source.stamp
    if (!kept && source.size < BYTES_IN_MEMORY) this.whole = []
    this.index = !kept ? newIndex(log, source, this.whole) : isCurrent ? kept : updateIndex(log, kept, source)
    if (!isCurrent && source.size > 0) this.keep(`index-${log.name}`, this.index)
  }

  get badLines(): number[] {
    return this.index.bad.map(({ line }) => line)
  }

  months(): string[] {
    return [...new Set([...Object.keys(this.index.months), ...this.stagedMonths.keys()])].sort()
  }

  stampOf(month: string): string | null {
    const isStored = this.source.stamp !== null && !this.stagedMonths.has(month)
    return isStored ? `${this.index.epoch} ${this.index.months[month]?.at(-1)}` : null
  }

  records(from: Day, to: Day): R[] {
    const [first, last] = [from.slice(0, 7), to.slice(0, 7)]
    const months = first === last ? [first] : this.months().filter((month) => month >= first && month <= last)
    const found: Entry<R>[] = []
    const take = (entry: Entry<R>) => entry.day >= from && entry.day <= to && found.push(entry)
    for (const month of months) {
      this.stored(month).forEach(take)
      this.stagedMonths.get(month)?.forEach(take)
    }
    // One month's entries are in order already.
    if (months.length > 1) found.sort((a, b) => a.position - b.position)
    return found.map(({ record }) => record)
  }

  *scan(): Generator<R> {
    yield* this.whole ?? this.storedFrom(0)
    yield* this.staged
  }

  summary<S>(summary: Summary<R, S>): S {
    const live = this.summaries.get(summary.name) ?? { state: this.storedSummary(summary), stagedFed: 0 }
    this.summaries.set(summary.name, live)
    for (const record of this.staged.slice(live.stagedFed)) summary.add(live.state as S, record)
    live.stagedFed = this.staged.length
    return live.state as S
  }

  stage(record: R): void {
    const entry = { position: this.index.size + this.staged.length, day: this.log.dayOf(record), record }
    const month = entry.day.slice(0, 7)
    this.staged.push(record)
    if (!this.stagedMonths.get(month)?.push(entry)) this.stagedMonths.set(month, [entry])
  }

  /** Indexes what a commit appended, so that the next call need not check the whole log. */
  committed(stampBefore: string | null, now: LogSource): void {
    if (this.source.stamp === null || stampBefore !== this.source.stamp) return
    this.keep(`index-${this.log.name}`, updateIndex(this.log, this.index, now, true))
  }

  private keep(name: string, value: unknown): void {
    if (this.source.stamp !== null) this.cache.set(name, value)
  }

  private stored(month: string): Entry<R>[] {
    const known = this.storedMonths.get(month)
    if (known) return known
    const entries: Entry<R>[] = []
    const ranges = this.index.months[month] ?? []
    for (let at = 0; at < ranges.length; at += 2) {
      for (const { start, text } of lines(this.source, ranges[at], ranges[at + 1])) {
        const record: R = JSON.parse(text)
        entries.push({ position: start, day: this.log.dayOf(record), record })
      }
    }
    if (this.storedMonths.size >= MONTHS_IN_MEMORY) this.storedMonths.clear()
    this.storedMonths.set(month, entries)
    return entries
  }

  private *storedFrom(cursor: number): Generator<R> {
    const bad = new Set(this.index.bad.map(({ start }) => start))
    for (const { start, text } of lines(this.source, cursor, this.index.size)) {
      if (!bad.has(start) && text.trim() !== '') yield JSON.parse(text)
    }
  }

  private storedSummary<S>(summary: Summary<R, S>): S {
    const name = `summary-${this.log.name}-${summary.name}`
    const { epoch, size } = this.index
    const kept = size > 0 ? this.cache.get<KeptSummary<S>>(name) : undefined
    const { state, cursor } =
      kept?.epoch === epoch && kept.cursor <= size ? kept : { state: summary.start(), cursor: 0 }
    if (cursor === size) return state
    // Without a cache, each of a log's summaries would parse it again.
    if (cursor === 0 && size < BYTES_IN_MEMORY) this.whole ??= [...this.storedFrom(0)]
    for (const record of (cursor === 0 && this.whole) || this.storedFrom(cursor)) summary.add(state, record)
    this.keep(name, { epoch, cursor: size, state })
    return state
  }
}
