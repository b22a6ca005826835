/** Puts the notes of an etrace export into a folder, where they replace nothing of the person's. */

import type { Day } from '../../core/days.ts'
import { documentOf } from '../../document/document.ts'
import type { NoteEdit } from '../../document/edit.ts'
import { splitSidecar } from '../../document/joined.ts'
import { type Note, parseNote } from '../../document/note.ts'
import { paragraphsOf } from '../../document/paragraphs.ts'
import { isPrivateNote, privacyOf } from '../../document/private.ts'
import { privateWordsTest } from '../../document/public-note.ts'
import { wordingOf } from '../../document/wording.ts'
import { personsPassages } from '../../document/words.ts'
import type { Journal, Transaction } from '../../journal/journal.ts'
import { newNote } from '../../journal/template.ts'
import { isText } from '../exports/archive.ts'
import { LOGS } from '../logs.ts'
import { readRules } from '../rules/rules.ts'
import { type Entry, trimLines } from './entry.ts'
import { ADDED_ON } from './known.ts'
import { harmlessText } from './layout.ts'
import { asPrivate, insidePrivate, overlaps, typedRatings } from './own-words.ts'
import { type Outcome, rowOf } from './write.ts'

export interface ArchivedNote {
  date: Day
  bytes: Buffer
}

/** Whether the folder is as `init` left it, so that an export's rules and presets may take the place of its own. */
export const isUnused = (folder: Journal): boolean =>
  LOGS.every((log) => folder.months(log).length === 0) &&
  readRules(folder).rules.every((rule) => rule.status === 'active' && !rule.source_feedback_id && !rule.decision_id)

/** A new folder comes with an empty note for today. */
export const isAsNew = (folder: Journal, day: Day): boolean =>
  !folder.settings.sidecar && folder.note(day)?.bytes.toString() === newNote(folder, day)

/** The same however it is formatted, and whether or not it is quoted as private. */
const sayingOf = (text: string) => wordingOf(harmlessText(text))
const holdsYaml = (text: string, yaml = '') => sayingOf(text).includes(sayingOf(`\`\`\`yaml\n${yaml}\n\`\`\``))

/** A note's paragraphs, those that an earlier import quoted as private, and the rows typed into its rating tables. */
function unitsOf(note: Note): { text: string; isPrivate: boolean }[] {
  const { whole, passages } = privacyOf(note)
  const unquoted = (text: string): string[] => {
    const inside = insidePrivate(text)
    return inside === undefined ? [text] : paragraphsOf(inside).flatMap((each) => unquoted(each.text))
  }
  const prose = documentOf(note).paragraphs.flatMap((paragraph) =>
    unquoted(paragraph.text).map((text) => ({ text, isPrivate: !whole && overlaps(passages, paragraph) })),
  )
  const ratings = typedRatings(note).flatMap(({ text: table }) =>
    unquoted(table)
      .flatMap((text) => paragraphsOf(text))
      .map(({ text }) => ({ text, isPrivate: insidePrivate(table) !== undefined })),
  )
  return [...prose, ...ratings].filter(({ text }) => text.replace(ADDED_ON, '') !== '')
}

/** The whole paragraphs that `present` lacks. Each private one says so itself, since its heading may not come along. */
function missingParagraphs(note: Note, present: Note): string[] {
  // Parsed anew, so that the lines of its template count as being there.
  const there = new Set(unitsOf(parseNote(present.bytes)).map(({ text }) => sayingOf(text)))
  const isPrivateHere = isPrivateNote(present) ? () => false : privateWordsTest(present)
  const runs: ReturnType<typeof unitsOf> = []
  for (const unit of unitsOf(note).filter(({ text }) => !there.has(sayingOf(text)))) {
    const last = runs.at(-1)
    const gap = last && /(?:^|\n)\|.*$/.test(last.text) && unit.text.startsWith('|') ? '\n' : '\n\n'
    // The person may have made these words private since the export.
    unit.isPrivate ||= isPrivateHere(unit.text)
    if (last?.isPrivate === unit.isPrivate) last.text += gap + unit.text
    else runs.push(unit)
  }
  return runs.map(({ text, isPrivate }) => (isPrivate ? asPrivate(text) : text))
}

const creation = (bytes: Buffer): NoteEdit =>
  isText(bytes) ? { op: 'create', text: bytes.toString() } : { op: 'replace', latin1: bytes.toString('latin1') }

/** In a vault, a day that had a sidecar gets one again, unless its note is another by now. Says whether it did. */
function restoreWithSidecar(tx: Transaction, date: Day, note: Note): boolean {
  const parts = tx.settings.sidecar ? splitSidecar(note) : undefined
  const [present, path] = [tx.note(date), tx.notePath(date, 'ai:headline')]
  if (!parts || path === tx.notePath(date) || tx.noteFiles(date).includes(path)) return false
  if (present && present.bytes.toString('latin1').trimEnd() !== parts.own.toString('latin1').trimEnd()) return false
  if (!present && parts.own.length > 0) tx.editNote(date, creation(parts.own))
  tx.editNote(date, creation(parts.sidecar), path)
  return true
}

/** Returns the person's words as an entry if the day has another note, to which they must then be added. */
export function restoreNote(tx: Transaction, { date, bytes }: ArchivedNote, source: string, outcome: Outcome): Entry[] {
  const note = parseNote(bytes)
  const present = tx.note(date)
  const passages = personsPassages(note).map(({ text }) => trimLines(text))
  const entry: Entry = { format: 'etrace', source, date, text: passages.join('\n\n') }
  const untouched = !present?.bytes.equals(bytes) && isAsNew(tx, date)
  if (untouched) tx.removeFile(tx.notePath(date))
  const hasSidecar = restoreWithSidecar(tx, date, note)
  if (hasSidecar || !present || untouched) {
    if (!hasSidecar) tx.editNote(date, creation(bytes))
    outcome.rows.push(rowOf(entry, true, !present))
    return []
  }
  const missing = missingParagraphs(note, present)
  const [ours, theirs] = [documentOf(present), documentOf(note)]
  const yaml = theirs.yaml?.trimEnd()
  const isKept = ours.yaml?.trimEnd() === yaml || ours.passages.some(({ text }) => holdsYaml(text, yaml))
  const missingYaml = yaml && !isKept ? yaml : undefined
  if (missing.length > 0 || missingYaml)
    return [{ ...entry, text: missing.join('\n\n'), frontMatter: missingYaml, private: isPrivateNote(note) }]
  outcome.rows.push(rowOf(entry, false, false))
  return []
}
