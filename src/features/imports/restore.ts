/** Puts the notes, records and files of an etrace export into a folder, where they replace nothing of the person's. */

import type { Day } from '../../core/days.ts'
import { parseNote, withLf } from '../../document/note.ts'
import { frontMatter, personsPassages } from '../../document/words.ts'
import type { Journal, Log, StoredRecord, Transaction } from '../../journal/journal.ts'
import { isPrivateNote } from '../../journal/privacy.ts'
import { sameContent } from '../../journal/revisions.ts'
import { noteTemplate } from '../../journal/template.ts'
import { isText } from '../exports/archive.ts'
import { LOGS } from '../logs.ts'
import { readRules } from '../rules/rules.ts'
import { type Entry, trimLines } from './entry.ts'
import { type Outcome, rowOf } from './write.ts'

export interface ArchivedNote {
  date: Day
  bytes: Buffer
}

export interface ArchivedRecord {
  log: Log
  record: StoredRecord
}

/** Whether the folder is as `init` left it, so that an export's rules and presets may take the place of its own. */
export const isUnused = (folder: Journal): boolean =>
  LOGS.every((log) => folder.months(log).length === 0) &&
  readRules(folder).rules.every((rule) => rule.status === 'active' && !rule.source_feedback_id && !rule.decision_id)

/** Returns the person's words as an entry if the day has another note, to which they must then be added. */
export function restoreNote(tx: Transaction, { date, bytes }: ArchivedNote, source: string, outcome: Outcome): Entry[] {
  const note = parseNote(bytes)
  const present = tx.note(date)
  const passages = personsPassages(note).map(({ text }) => trimLines(text))
  const entry: Entry = { format: 'etrace', source, date, text: passages.join('\n\n') }
  // A new folder comes with an empty note for today.
  const untouched =
    !present?.bytes.equals(bytes) && present?.bytes.toString() === noteTemplate(date, tx.preset, tx.settings.language)
  if (untouched) tx.removeFile(tx.notePath(date))
  if (!present || untouched) {
    tx.editNote(
      date,
      isText(bytes) ? { op: 'create', text: bytes.toString() } : { op: 'replace', latin1: bytes.toString('latin1') },
    )
    outcome.rows.push(rowOf(entry, true, !present))
    return []
  }
  const there = withLf(present.bytes.toString())
  const missing = passages
    .flatMap((text) => text.split(/\n{2,}|\n(?=- \d\d:\d\d )/))
    .filter((part) => !there.includes(part))
  const yaml = frontMatter(note)
  const missingYaml = yaml && !there.includes(yaml) ? yaml.trimEnd() : undefined
  if (missing.length > 0 || missingYaml)
    return [{ ...entry, text: missing.join('\n\n'), frontMatter: missingYaml, private: isPrivateNote(note) }]
  outcome.rows.push(rowOf(entry, false, false))
  return []
}

/** Says whether the record was added. */
export function restoreRecord(
  tx: Transaction,
  { log, record }: ArchivedRecord,
  source: string,
  outcome: Outcome,
): boolean {
  const rival = tx.records(log, log.dayOf(record)).find(({ id }) => id === record.id)
  if (!rival) tx.append(log, record)
  else if (!sameContent(rival, record)) {
    const reason = `another record in data/${log.name}.jsonl has this id; import into a new folder to keep both`
    outcome.skipped.push({ path: `${source} (${record.id})`, reason })
  }
  return !rival
}
