/** All that the person wrote on a day: the note, and the remarks that they gave with their ratings. */
import { type Day, FIRST_DAY, LAST_DAY } from '../../core/days.ts'
import { findBlock, markerOf, type Note, parseNote } from '../../document/note.ts'
import { privacyOf } from '../../document/private.ts'
import { hasPrivateTag } from '../../document/private-marks.ts'
import { LOGGED_REMARKS, passageOf, TABLE_REMARKS } from '../../document/words.ts'
import { type Digester, noteDigests } from '../../journal/digests.ts'
import type { Journal } from '../../journal/journal.ts'
import type { Preset } from '../../journal/preset.ts'
import { rowsOf } from './rating-cells.ts'
import { tablesIn } from './rating-tables.ts'
import { loggedRemarks, remarkedDays, remarkItem, remarkOf, remarkStamps } from './remarks.ts'

export { LOGGED_REMARKS, TABLE_REMARKS }

const USUAL_START = /^(?:slot|time|item|时段|时间|项目)$/i

/** The preset is read only for a table that holds more than the template's header and the names of its rows. */
const hasFilledRow = (note: Note) =>
  ['user:pad-self', 'user:g-self'].some((key) => {
    const block = findBlock(note, key)
    const rows = block && block.end > block.contentStart + 1 ? rowsOf(passageOf(note, block)) : []
    // A header that starts with another column makes a row's only cell a remark.
    return rows.some(({ cells, isHeader }) => (isHeader ? !USUAL_START.test(cells[0] ?? '') : cells.length > 1))
  })

function tableRemarks(note: Note, preset: Preset): string[] {
  if (!hasFilledRow(note)) return []
  const { mood, g } = tablesIn(note, preset)
  return [...(mood?.remarks ?? []), ...(g?.remarks ?? [])].flatMap(({ line, key = '', ...cells }) => {
    const text = remarkOf(cells)
    if (!text) return []
    const isPrivate = privacyOf(note).passages.some((passage) => passage.line <= line && line <= passage.lastLine)
    return remarkItem(key, isPrivate && !hasPrivateTag(text) ? `${text} #private` : text)
  })
}

function withRemarks(note: Note | undefined, logged: string[], preset: Preset): Note | undefined {
  const blocks = Object.entries({ [TABLE_REMARKS]: note ? tableRemarks(note, preset) : [], [LOGGED_REMARKS]: logged })
  const added = blocks.map(([key, items]) => (items.length > 0 ? `\n${markerOf(key)}\n${items.join('\n')}\n` : ''))
  if (added.join('') === '') return note
  return { ...note, ...parseNote(Buffer.concat([note?.bytes ?? Buffer.alloc(0), Buffer.from(added.join(''))])) }
}

/** The day's note with the remarks as further blocks of the person's. It is only for reading. */
export function writingOf(folder: Journal, day: Day): Note | undefined {
  return remarksBeside(folder).join(day, folder.note(day))
}

/** The same where the AI's blocks are of no use, which spares the gate its look at the other days. */
export function ownWritingOf(folder: Journal, day: Day): Note | undefined {
  return remarksBeside(folder).join(day, folder.ownWords(day, true))
}

/** The days that `writingOf` may have something for, ascending. */
export function writingDays(folder: Journal, from = FIRST_DAY, to = LAST_DAY): Day[] {
  const remarked = Object.keys(folder.summary(remarkedDays)).filter((day) => day >= from && day <= to)
  return [...new Set([...folder.noteDays(from, to), ...remarked])].sort()
}

/** What a cache of the days' writing must read beside the notes. */
export function remarksBeside(folder: Journal) {
  return {
    stamps: (from: Day, to: Day) => remarkStamps(folder, from, to),
    join: (day: Day, note?: Note) => withRemarks(note, loggedRemarks(folder, day), folder.preset),
  }
}

/** `noteDigests`, of each day's writing. */
export const writingDigests = <T>(folder: Journal, digester: Digester<T>, from?: Day, to?: Day) =>
  noteDigests(folder, { ...digester, beside: remarksBeside(folder) }, from, to)
