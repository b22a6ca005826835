/** Merges a log so that every record of either side is there once, byte for byte as it was stored. */
import { isObject } from '../../core/fields.ts'
import { isGitMarker } from './marks.ts'
import { mapSides, type Sides } from './text.ts'

export interface MergedLog {
  bytes: Buffer
  /** The records that only one side had. */
  news: Record<string, unknown>[]
  /** Lines that lost to another with the same content id, and say something else. They are to be set aside. */
  displaced: string[]
  /** The ids of records that one side had dropped. */
  restored: string[]
  /** The records that one side took back, and the other still had. */
  undone: { id: string }[]
  /** Whether two different records have one id. */
  hasTwins: boolean
}

/** A line, one character a byte, without its line end. */
export interface Entry {
  line: string
  /** Lines with one key are one record. */
  key: string
  record?: Record<string, unknown> & { id: string }
}

const LF = 0x0a
export const COUNTED_ID = /^[A-Z]+-\d{8}-r?\d+(?:-[a-z]{4})?$/
const isTimeField = (name: string) => name === 'at' || name.endsWith('_at')

function readRecord(line: string): Entry['record'] {
  try {
    const value: unknown = JSON.parse(Buffer.from(line, 'latin1').toString())
    return isObject(value) && typeof value.id === 'string' ? { ...value, id: value.id } : undefined
  } catch {
    return undefined
  }
}

const linesOf = (bytes: Buffer) =>
  bytes
    .toString('latin1')
    .split('\n')
    .map((line) => line.replace(/^\xef\xbb\xbf|\r$/g, ''))
    .filter((line) => /[^ \t\r]/.test(line) && !isGitMarker(line))

/** Two machines that lack a suffix can count to the same id. Those are two records, so a counted id is not enough. */
function entryOf(line: string): Entry {
  const record = readRecord(line)
  if (!record) return { line, key: line }
  return { line, record, key: COUNTED_ID.test(record.id) ? JSON.stringify(record) : `#${record.id}` }
}

export const entriesOf = (bytes: Buffer): Entry[] => linesOf(bytes).map(entryOf)

/** When a record was stored: its other times, such as when feedback was expressed, all lie before that. */
export const storedAt = ({ record = { id: '' } }: Entry): number =>
  Math.max(0, ...Object.keys(record).map((name) => (isTimeField(name) && Date.parse(String(record[name]))) || 0))

const saysTheSame = (a: Entry, b: Entry) =>
  ['text', 'reason', 'feedback_id'].every((name) => a.record?.[name] === b.record?.[name])

/** The length of the whole lines that all three start with. Only what follows is parsed. */
function commonStart({ base, ours, theirs }: Sides<Buffer>): number {
  const limit = Math.min(base.length, ours.length, theirs.length)
  let length = 0
  for (let step = 1 << 20; step >= 1; step >>= 4) {
    const same = (other: Buffer) => base.compare(other, length, length + step, length, length + step) === 0
    while (length + step <= limit && same(ours) && same(theirs)) length += step
  }
  return length === 0 ? 0 : base.lastIndexOf(LF, length - 1) + 1
}

/** Puts our entries among theirs by time. Each side keeps its order, so no record comes before one that it cites. */
function interleave(ours: Entry[], theirs: Entry[]): Entry[] {
  const position = new Map(theirs.map((entry, at) => [entry.key, at]))
  const known = new Set(ours.map((entry) => entry.key))
  const merged: Entry[] = []
  let next = 0
  const takeWhile = (test: (entry: Entry) => boolean) => {
    for (let entry = theirs[next]; entry && test(entry); entry = theirs[++next]) merged.push(entry)
  }
  for (const entry of ours) {
    const shared = position.get(entry.key)
    if (shared === undefined) {
      const time = storedAt(entry)
      takeWhile((other) => !known.has(other.key) && storedAt(other) <= time)
      merged.push(entry)
    } else takeWhile(() => next <= shared)
  }
  takeWhile(() => true)
  return merged
}

export function mergeLog(files: Sides<Buffer>, isUndone: (id: string) => boolean = () => false): MergedLog {
  const start = commonStart(files)
  const parsed = new Map<string, Entry>()
  const parse = (line: string) => parsed.get(line) ?? (parsed.set(line, entryOf(line)).get(line) as Entry)
  const tails = mapSides(files, (bytes) => linesOf(bytes.subarray(start)).map(parse))
  const has = mapSides(tails, (entries) => new Set(entries))
  const [restored, displaced, undone] = [new Set<string>(), new Set<string>(), new Set<Entry>()]

  /** Drops what the other side mended, undid or cleared away. A record that it merely lacks stays. */
  const surviving = (side: 'ours' | 'theirs', other: 'ours' | 'theirs') => {
    const mended = new Set(tails[other].flatMap((entry) => (has.base.has(entry) ? [] : (entry.record?.id ?? []))))
    const keys = new Set(tails[other].map((entry) => entry.key))
    return tails[side].filter((entry) => {
      if (!has.base.has(entry) || has[other].has(entry)) return true
      if (!entry.record || mended.has(entry.record.id) || keys.has(entry.key)) return false
      if (isUndone(entry.record.id)) undone.add(entry)
      else restored.add(entry.record.id)
      return !undone.has(entry)
    })
  }
  const [ours, theirs] = [surviving('ours', 'theirs'), surviving('theirs', 'ours')]

  const first = new Map<string, Entry>()
  for (const entry of [...theirs, ...ours]) {
    const rival = first.get(entry.key) ?? entry
    const [winner, loser] = rival !== entry && storedAt(entry) < storedAt(rival) ? [entry, rival] : [rival, entry]
    first.set(entry.key, winner)
    if (!saysTheSame(winner, loser)) displaced.add(loser.line)
  }
  const once = (entries: Entry[]) => [...new Set(entries.map((entry) => first.get(entry.key) ?? entry))]
  const merged = interleave(once(ours), once(theirs))
  const ids = merged.flatMap(({ record }) => record?.id ?? [])
  const tail = Buffer.from(merged.map((entry) => `${entry.line}\n`).join(''), 'latin1')
  return {
    bytes: Buffer.concat([files.ours.subarray(0, start), tail]),
    news: merged.flatMap((entry) => (has.ours.has(entry) && has.theirs.has(entry) ? [] : (entry.record ?? []))),
    displaced: [...displaced],
    restored: [...restored],
    undone: [...undone].flatMap(({ record }) => record ?? []),
    hasTwins: new Set(ids).size < ids.length,
  }
}
