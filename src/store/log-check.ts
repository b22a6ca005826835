/** Reads every byte of a log, trusting no index, for `validate` and its repair. */
import { isObject } from '../core/fields.ts'
import type { Journal, Log } from '../journal/journal.ts'
import { logPath } from './layout.ts'
import { isRecordOf } from './log-index.ts'
import { bufferSource, fileSource, type Line, type LogSource, lines, parseLine } from './log-source.ts'

export interface BadLine extends Line {
  number: number
  /** `torn` is no JSON object at all; `unknown` is one, but no record that this etrace can read. */
  fault: 'torn' | 'unknown' | 'repeated'
  /** For a repeated id, the line that had it first. */
  first?: number
}

/** A log without a stamp may have staged changes, which only the folder knows. */
export function sourceOf(folder: Journal, log: Log): LogSource {
  const path = logPath(log.name)
  return folder.stamp(path) === null
    ? bufferSource(folder.readFile(path) ?? Buffer.alloc(0))
    : fileSource(folder.absolute(path))
}

export function inspectLog(log: Log, source: LogSource): { records: number; bad: BadLine[] } {
  const firstLines = new Map<string, number>()
  const bad: BadLine[] = []
  let number = 0
  for (const line of lines(source)) {
    number += 1
    const value = parseLine(line.text)
    if (!isRecordOf(log, value, source.size)) {
      if (line.text.trim() !== '') bad.push({ ...line, number, fault: isObject(value) ? 'unknown' : 'torn' })
    } else if (firstLines.has(value.id))
      bad.push({ ...line, number, fault: 'repeated', first: firstLines.get(value.id) })
    else firstLines.set(value.id, number)
  }
  return { records: firstLines.size, bad }
}

const MOST_SEAMS = 100

/** The whole records in a torn line: an append after a missing line end joins one to what came before. */
export function recordsWithin(log: Log, text: string): string[] {
  if (isRecordOf(log, parseLine(text))) return [text.trim()]
  const seams = [...text.matchAll(/(?!^)\{"/g)].slice(-MOST_SEAMS).map(({ index }) => index)
  const seam = seams.findLast((at) => isRecordOf(log, parseLine(text.slice(at))))
  return seam === undefined ? [] : [...recordsWithin(log, text.slice(0, seam)), text.slice(seam).trim()]
}
