/** Takes records out of the logs, and puts back those that an undo took out. */
import type { Day } from '../../core/days.ts'
import { groupBy } from '../../core/order.ts'
import { nextId } from '../../journal/ids.ts'
import type { Journal, StoredRecord, Transaction } from '../../journal/journal.ts'
import { undoneLog } from '../../journal/undone.ts'
import { LOGS } from '../logs.ts'
import { RULES_PATH } from '../rules/rules.ts'

export interface LogLines {
  path: string
  added: string[]
  removed: string[]
}

/** These only tell of other records, and are whole without them. */
const BYSTANDERS = ['undone', 'requests', 'notifications']

const pathOf = ({ name }: { name: string }) => `data/${name}.jsonl`
const idOfLine = (line: string): string => String(JSON.parse(line).id)

/** A record or rule that builds on one of these ids, and the id. */
export function citationOf(folder: Journal, ids: Set<string>): { path: string; id: string } | undefined {
  if (ids.size === 0) return undefined
  for (const path of [...LOGS.filter(({ name }) => !BYSTANDERS.includes(name)).map(pathOf), RULES_PATH]) {
    const text = folder.readFile(path)?.toString('latin1') ?? ''
    for (const [, id = ''] of text.matchAll(/"((?:[A-Z]+-\d{8}-|\d{4}-\d\d-\d\d:)[^"]*)"/g))
      if (ids.has(id)) return { path, id }
  }
  return undefined
}

/** A record that one machine took back stays if the other has built on it meanwhile. */
export function restoreCited(tx: Transaction, dropped: Map<string, { path: string; record: StoredRecord }>): void {
  const ids = new Set(dropped.keys())
  for (let cited = citationOf(tx, ids); cited; cited = citationOf(tx, ids)) {
    const { path, record } = dropped.get(cited.id) ?? {}
    const log = LOGS.find((each) => pathOf(each) === path)
    ids.delete(cited.id)
    if (!log || !record || tx.records(log, log.dayOf(record)).some(({ id }) => id === record.id)) continue
    tx.append(log, record)
    tx.warn(`${cited.id} was undone on one machine, but stays, since an entry in ${cited.path} builds on it`)
  }
}

/** Returns the ids that went, and the days that changed. */
export function reverseLog(tx: Transaction, { path, added, removed }: LogLines) {
  const log = LOGS.find((each) => pathOf(each) === path)
  const lines =
    tx
      .readFile(path)
      ?.toString('latin1')
      .split(/(?<=\n)/) ?? []
  const textOfLine = (line: string) => Buffer.from(line, 'latin1').toString().trim()
  const unwanted = new Set(added)
  const gone = lines.map(textOfLine).filter((line) => unwanted.has(line))
  const kept = lines.filter((line) => !unwanted.has(textOfLine(line)))
  if (gone.length > 0 && kept.length === 0) tx.removeFile(path)
  else if (gone.length > 0) tx.writeFile(path, Buffer.from(kept.join(''), 'latin1'))

  const dayOf = (line: string): Day[] => {
    const record = log?.schema().safeParse(JSON.parse(line)).data
    return record && log ? [log.dayOf(record)] : []
  }
  const present = new Set(removed.length > 0 ? kept.map(textOfLine) : [])
  const back = removed.filter((line) => !present.has(line))
  if (log) for (const line of back) tx.append(log, JSON.parse(line))
  for (const [date, ofDay] of groupBy(gone, dayOf)) {
    const undone = { date, log: log?.name ?? '', ids: ofDay.map(idOfLine), undone_at: tx.clock.timestamp }
    tx.append(undoneLog, { id: nextId(tx, undoneLog, 'UN', date), ...undone })
  }
  return { ids: gone.map(idOfLine), days: [...new Set([...gone, ...back].flatMap(dayOf))] }
}
