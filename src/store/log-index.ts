/** Which bytes of a log hold which month. Lines are judged once, here; a range holds only sound records. */
import { crc32 } from 'node:zlib'
import { conforms } from '../core/problems.ts'
import type { Log, StoredRecord } from '../journal/journal.ts'
import { uniqueName } from './disk.ts'
import { type LogSource, linesOf, parseLine, pieces } from './log-source.ts'

export interface LogIndex {
  stamp: string | null
  /** Changes when the log is indexed from its start, which ends every cursor into it. */
  epoch: string
  size: number
  /** Of the first `size` bytes. */
  crc: number
  lineCount: number
  endsMidLine: boolean
  /** Start, end, start, end… */
  months: Record<string, number[]>
  bad: { line: number; start: number }[]
}

const emptyIndex = (): LogIndex => ({
  stamp: null,
  epoch: uniqueName(),
  size: 0,
  crc: 0,
  lineCount: 0,
  endsMidLine: false,
  months: {},
  bad: [],
})

/** `bytes` is how much there is to judge in all. */
export const isRecordOf = <R extends StoredRecord>(log: Log<R>, value: unknown, bytes = 0): value is R =>
  conforms(log.schema(), value, bytes)

function prefixIsIntact(index: LogIndex, source: LogSource): boolean {
  if (source.size < index.size) return false
  let crc = 0
  for (const piece of pieces(source, 0, index.size)) crc = crc32(piece, crc)
  return crc === index.crc
}

function readOn<R extends StoredRecord>(log: Log<R>, index: LogIndex, source: LogSource, records?: R[]): LogIndex {
  const unread = source.size - index.size
  for (const piece of pieces(source, index.size, source.size)) {
    for (const { start, end, text } of linesOf(piece, index.size)) {
      index.lineCount += 1
      const record = parseLine(text)
      if (!isRecordOf(log, record, unread)) {
        if (text.trim() !== '') index.bad.push({ line: index.lineCount, start })
        continue
      }
      records?.push(record)
      const month = log.dayOf(record).slice(0, 7)
      index.months[month] ??= []
      const ranges = index.months[month]
      if (ranges.at(-1) === start) ranges[ranges.length - 1] = end
      else ranges.push(start, end)
    }
    index.size += piece.length
    index.crc = crc32(piece, index.crc)
    index.endsMidLine = piece.at(-1) !== 10
  }
  index.stamp = source.stamp
  return index
}

/** Indexes a log that has no index, and puts its records into `records`. */
export const newIndex = <R extends StoredRecord>(log: Log<R>, source: LogSource, records?: R[]): LogIndex =>
  readOn(log, emptyIndex(), source, records)

/**
 * Brings an index up to date. Git can insert anywhere in a log, so after a change that was not our own append
 * (`appendedOnly`), what was indexed is checked before reading on.
 */
export function updateIndex<R extends StoredRecord>(
  log: Log<R>,
  index: LogIndex,
  source: LogSource,
  appendedOnly = false,
): LogIndex {
  const usable = !index.endsMidLine && (appendedOnly || prefixIsIntact(index, source))
  return usable ? readOn(log, index, source) : newIndex(log, source)
}
