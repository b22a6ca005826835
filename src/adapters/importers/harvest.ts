/** What the importers have found so far, and what they may ask. */
import type { Clock } from '../../core/clock.ts'
import { type Day, LAST_DAY } from '../../core/days.ts'
import { ascending } from '../../core/order.ts'
import type { Erasure } from '../../features/forget/log.ts'
import { type DateOrder, exactDate } from '../../features/imports/dates.ts'
import type { Draft, Entry, Skip } from '../../features/imports/entry.ts'
import { createOrders } from '../../features/imports/order.ts'
import { byDay } from '../../journal/revisions.ts'
import type { PerDay } from '../../journal/settings.ts'
import type { Keys } from '../age.ts'
import { createMeasured } from './devices/measured.ts'
import type { Fields } from './fields.ts'
import { countText, LIMITS, refuseOverLimit, sizeText } from './limits.ts'
import { createShelf } from './shelf.ts'
import type { SourceFile } from './source.ts'

/** An export of etrace's own. */
export interface Archive {
  file: SourceFile
  settings: Fields
  /** How many notes and records it holds. */
  size: number
  /** What had been forgotten when it was made. */
  erasures: Erasure[]
}

export interface ReadOptions {
  clock: Clock
  /** For a text that has no date of its own. */
  date?: Day
  mtime?: boolean
  encoding?: string
  keys?: Keys
  dateOrder?: DateOrder
  /** For any CSV: the heading of its dates, the columns to track, and how a day's rows combine. */
  dateColumn?: string
  columns?: { heading: string; name?: string }[]
  perDay?: (name: string) => PerDay | undefined
}

const UNSETTLED = 'unsettled'

const isEmpty = (draft: Draft) =>
  ![draft.text.trim(), draft.title, draft.frontMatter, draft.mood].some(Boolean) &&
  ![draft.tags, draft.details, draft.attachments].some((list) => list?.length)

export function createHarvest(options: ReadOptions) {
  const shelf = createShelf()
  const orders = createOrders()
  /** How many entries have a day, and the earliest. */
  const dated: { entries: number; first?: Day } = { entries: 0 }
  let drafts = 0
  const skipped: Skip[] = []
  const archives: Archive[] = []
  const measured = createMeasured(options.clock.localAt(options.clock.now).date)
  let count = 0
  let textBytes = 0

  /** Counts one more entry, whether or not it can be used. */
  function tally(label: string, size = 0): void {
    textBytes += size
    if (++count > LIMITS.entries) refuseOverLimit(label, `${countText(LIMITS.entries)} entries`)
    if (textBytes > LIMITS.allTextBytes) refuseOverLimit(label, `${sizeText(LIMITS.allTextBytes)} of text`)
  }

  /** `where` is the entry's date, line or number, if one entry of the file is meant. */
  function skip(label: string, reason: string, where?: string): void {
    if (where) tally(label)
    skipped.push({ path: where ? `${label} (${where})` : label, reason })
  }

  function put(entry: Entry): void {
    dated.entries += 1
    if (entry.date < (dated.first ?? LAST_DAY)) dated.first = entry.date
    shelf.put(entry.date.slice(0, 7), { ...entry, date: exactDate(entry.date) })
  }

  function add(draft: Draft): void {
    const where = draft.date.day ?? draft.date.text
    if (isEmpty(draft)) skip(draft.source, 'empty', where)
    else if (Buffer.byteLength(draft.text) > LIMITS.entryBytes)
      skip(draft.source, `one entry of more than ${sizeText(LIMITS.entryBytes)}; split it`, where)
    else {
      tally(draft.source, draft.text.length)
      drafts += 1
      orders.learnFrom(draft)
      if (draft.date.day === undefined) shelf.put(UNSETTLED, draft)
      else put({ ...draft, date: draft.date.day })
    }
  }

  /** Gives a day to each draft whose date could go either way, and lists those that nothing settles. */
  function settle(asked?: DateOrder): Skip[] {
    const unsettled: Skip[] = []
    for (const draft of shelf.take(UNSETTLED)) {
      if (draft.date.day !== undefined) continue
      const [order, { text, either }] = [orders.orderOf(draft, asked), draft.date]
      const reason = `${text} could be ${either.dmy} or ${either.mdy}; say which with --date-order dmy|mdy`
      if (order) put({ ...draft, date: either[order] })
      else unsettled.push({ path: draft.source, reason })
    }
    return unsettled
  }

  /** Hands the entries over, once: by day, and in each by time. */
  function* takeDays(): Generator<[Day, Entry[]]> {
    for (const month of shelf.boxes()) {
      const entries = Array.from(shelf.take(month), (draft) => ({ ...draft, date: draft.date.text }))
      yield* byDay(entries.sort((a, b) => ascending(a.time ?? '', b.time ?? '')))
    }
  }

  /** Grows with every entry, cause and export that is found. */
  const found = () => drafts + skipped.length + archives.length + measured.counts.values + measured.counts.unread

  const { contents } = shelf
  return { found, options, dated, contents, skipped, archives, measured, add, put, skip, tally, settle, takeDays }
}

export type Harvest = ReturnType<typeof createHarvest>
