/** Two copies of a folder count to the same ids. The later record of each pair gets a suffix, and what cites it follows. */
import { sha256 } from '../../core/hash.ts'
import type { Transaction } from '../../journal/journal.ts'
import { LOGS } from '../logs.ts'
import { RULES_PATH } from '../rules/rules.ts'
import { COUNTED_ID, type Entry, entriesOf, storedAt } from './log.ts'

const CITED = /"([A-Z]+-\d{8}-r?\d+(?:-[a-z]{4})?)(?=[":])/g
const LETTERS = 'bcdfghjkmnpqrstvwxz'

/** From the record itself, so that two machines mend alike. */
function newId({ line, record }: Entry): string {
  const letters = [...Buffer.from(sha256(line), 'hex').subarray(0, 4)].map((byte) => LETTERS[byte % LETTERS.length])
  return `${record?.id.replace(/-[a-z]{4}$/, '')}-${letters.join('')}`
}

/** Says what it did. */
export function renumberTwins(tx: Transaction): string[] {
  const logs = LOGS.map(({ name }) => `data/${name}.jsonl`).map((path) => ({
    path,
    entries: entriesOf(tx.readFile(path) ?? Buffer.alloc(0)),
  }))
  const byId = new Map<string, Entry[]>()
  for (const entry of logs.flatMap(({ entries }) => entries)) {
    const id = entry.record?.id ?? ''
    const known = byId.get(id) ?? []
    if (COUNTED_ID.test(id) && !known.some(({ key }) => key === entry.key)) byId.set(id, [...known, entry])
  }
  const twins = new Map(
    [...byId].flatMap(([id, entries]) => {
      const ordered = entries.toSorted((a, b) => storedAt(a) - storedAt(b) || (a.line < b.line ? -1 : 1))
      const named = ordered.map((entry, at) => ({ entry, id: at === 0 ? id : newId(entry) }))
      return entries.length > 1 ? [[id, named] as const] : []
    }),
  )
  if (twins.size === 0) return []

  /** A record cites the twin that was stored last before it. */
  const mended = (entry: Entry) =>
    entry.line.replace(CITED, (whole, id: string) => {
      const named = twins.get(id)
      const meant =
        named?.find((twin) => twin.entry.key === entry.key) ??
        named?.findLast((twin) => storedAt(twin.entry) <= storedAt(entry))
      return meant ? `"${meant.id}` : whole
    })
  for (const { path, entries } of logs) {
    const lines = entries.map(mended)
    if (lines.some((line, at) => line !== entries[at]?.line))
      tx.writeFile(path, Buffer.from([...new Set(lines)].map((line) => `${line}\n`).join(''), 'latin1'))
  }
  const rules = tx.readFile(RULES_PATH)?.toString()
  // A rule belongs to the decision that names it.
  const owned = rules?.replace(
    /("id": ("[^"]+")(?:(?!"id":).)*?"decision_id": ")([^"]+)/gs,
    (whole, start, rule, id) => {
      const owner = twins.get(id)?.find(({ entry }) => entry.line.includes(`"rule_id":${rule}`))
      return owner ? start + owner.id : whole
    },
  )
  if (owned) tx.writeFile(RULES_PATH, owned)
  return [...twins].flatMap(([id, [, ...later]]) =>
    later.map((twin) => `two machines counted to ${id}; the later record is now ${twin.id}`),
  )
}
