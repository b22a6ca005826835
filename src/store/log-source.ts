/** The bytes of a log, on disk or staged, read a piece at a time so that memory does not grow with history. */
import { readRange, stampOf, statIfAny } from './disk.ts'

export interface LogSource {
  size: number
  /** Null for staged bytes, which no cache may describe. */
  stamp: string | null
  read(start: number, end: number): Buffer
}

export interface Line {
  start: number
  /** After its line end, if it has one. */
  end: number
  text: string
}

/** Small enough that its lines are garbage before a collection has to move them. */
const PIECE = 1 << 17
const NEWLINE = 10

export function fileSource(path: string): LogSource {
  const stat = statIfAny(path)
  return { size: stat?.size ?? 0, stamp: stampOf(stat), read: (start, end) => readRange(path, start, end) }
}

export const bufferSource = (bytes: Buffer): LogSource => ({
  size: bytes.length,
  stamp: null,
  read: (start, end) => bytes.subarray(start, end),
})

/** Pieces that end at a line end, but for the last. */
export function* pieces(source: LogSource, from: number, to: number): Generator<Buffer> {
  for (let start = from, length = PIECE; start < to; ) {
    const bytes = source.read(start, Math.min(to, start + length))
    const whole = bytes.length < length ? bytes.length : bytes.lastIndexOf(NEWLINE) + 1
    if (bytes.length === 0) return
    if (whole === 0) length *= 2
    else yield bytes.subarray(0, whole)
    start += whole
  }
}

/** The lines of a piece that starts at `offset` in its log. A byte order mark belongs to no line. */
export function linesOf(piece: Buffer, offset: number): Line[] {
  const lines: Line[] = []
  let start = offset === 0 && piece.toString('latin1', 0, 3) === '\xef\xbb\xbf' ? 3 : 0
  while (start < piece.length) {
    const end = piece.indexOf(NEWLINE, start) + 1 || piece.length
    lines.push({ start: offset + start, end: offset + end, text: piece.toString('utf8', start, end) })
    start = end
  }
  return lines
}

export function* lines(source: LogSource, from = 0, to = source.size): Generator<Line> {
  let offset = from
  for (const piece of pieces(source, from, to)) {
    yield* linesOf(piece, offset)
    offset += piece.length
  }
}

export const endsMidLine = (source: LogSource): boolean =>
  source.size > 0 && source.read(source.size - 1, source.size)[0] !== NEWLINE

/** A line's JSON value, or undefined if it has none. */
export function parseLine(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}
