/** The timed lines that `note add` writes, and how one is corrected or moved. */
import { compactDay, type Day } from '../../core/days.ts'
import { EtraceError } from '../../core/errors.ts'
import { inertLines, parseNote, withLf } from '../../document/note.ts'
import { linesOf, paragraphsOf } from '../../document/paragraphs.ts'
import { privacyOf } from '../../document/private.ts'
import { hasPrivateTag } from '../../document/private-marks.ts'
import { personsPassages } from '../../document/words.ts'
import { addJournalLine, tagged, timedLine } from '../../journal/add-line.ts'
import type { Journal, Transaction } from '../../journal/journal.ts'
import { keepInRecovered } from '../../journal/write.ts'

export interface Entry {
  date: Day
  time: string
  text: string
  path: string
  /** Its first line in that file, counted from 1, and how many it has. */
  line: number
  lines: number
  isPrivate: boolean
}

const OPENING = /^[-*+] +(\d\d:\d\d) /

/** In the order of the files. A line that follows an item without an indent was typed by hand, and is no part of it. */
export function entriesOn({ whole: folder }: Journal, date: Day): Entry[] {
  const note = folder.note(date)
  if (!note) return []
  const privacy = privacyOf(note)
  return personsPassages(note)
    .filter(({ block }) => block === 'user:journal')
    .flatMap(({ text, line }) => paragraphsOf(text, line))
    .flatMap(({ kind, text: item, line }) => {
      const time = kind === 'item' && OPENING.exec(item)?.[1]
      if (!time) return []
      const [own = ''] = item.split(/\n+(?=\S)/)
      const text = own.replace(OPENING, '').replaceAll('\n  ', '\n').trimEnd()
      const lines = own.trimEnd().split('\n').length
      const isPrivate = privacy.whole || privacy.passages.some((at) => at.line < line + lines && line <= at.lastLine)
      return { date, time, text, ...folder.placeOf(date, line), lines, isPrivate }
    })
}

/** Puts `text` in the entry's place, and returns where the note as it was is kept. */
function replaceEntry(tx: Transaction, { date, path, line, lines: count }: Entry, text?: string): string {
  const before = parseNote(tx.whole.readFile(path) ?? Buffer.alloc(0))
  const [problem] = before.problems
  if (problem) throw new EtraceError('damaged', `${path}: line ${problem.line}: ${problem.message}`)
  const lines = linesOf(before.bytes.toString('latin1'))
  const old = lines.slice(line - 1, line - 1 + count).join('')
  const [bom = '', end = ''] = [/^\xef\xbb\xbf/.exec(old)?.[0], /[\r\n]*$/.exec(old)?.[0]]
  const put = text ? Buffer.from(withLf(text).replaceAll('\n', before.eol)).toString('latin1') + end : ''
  const kept = keepInRecovered(tx, `${compactDay(date)}-before-amend`, before.bytes)
  tx.editNote(date, { op: 'replace', latin1: lines.toSpliced(line - 1, count, bom + put).join('') }, path)
  return kept
}

export interface EntryChange {
  text?: string
  date?: Day
  at?: string
  private?: boolean
}

/** What was private stays so, whether its tag was in the old words or its place made it private. */
export function amendEntry(tx: Transaction, entry: Entry, change: EntryChange) {
  const { date = entry.date, at: time = entry.time, text: words = entry.text } = change
  const moves = date !== entry.date || time !== entry.time
  const needsTag = change.private || hasPrivateTag(entry.text) || (entry.isPrivate && moves)
  const text = needsTag && !hasPrivateTag(words) ? tagged(words) : words
  const isPrivate = entry.isPrivate || hasPrivateTag(text)
  if (!moves && text.trim() === entry.text) return { date, time, text, private: isPrivate, kept: null }
  const line = timedLine(time, text)
  const kept = replaceEntry(tx, entry, moves ? undefined : inertLines(line))
  const placed = moves && addJournalLine(tx, date, line, true)
  return { date, time, text, private: placed ? placed.private : isPrivate, kept }
}
