/** All that the person wrote on a day: the note, and the remarks that they gave with their ratings. */
import { distance } from 'fastest-levenshtein'
import { type Day, FIRST_DAY, LAST_DAY } from '../../core/days.ts'
import { groupBy } from '../../core/order.ts'
import { findBlock, inertLines, markerOf, type Note, parseNote, withLf } from '../../document/note.ts'
import { privacyOf, WITHHELD } from '../../document/private.ts'
import { hasPrivateTag } from '../../document/private-marks.ts'
import { LOGGED_REMARKS, passageOf, TABLE_REMARKS } from '../../document/words.ts'
import { type Digester, noteDigests } from '../../journal/digests.ts'
import { defineSummary, type Journal } from '../../journal/journal.ts'
import type { Preset } from '../../journal/preset.ts'
import { byRecording, isReading, type PadPoint, padLog, slotOf } from '../mood/pad.ts'
import { hourOfPoint, isClockTime } from '../mood/slots.ts'
import { rowsOf } from './rating-cells.ts'
import { tablesIn } from './rating-tables.ts'

export { LOGGED_REMARKS, TABLE_REMARKS }

/** One word names a feeling. More than that, or a tag, is something written. */
export const MORE_THAN_A_WORD = /\S\s+\S|[#＃@]|[\u3040-\u30ff\u3400-\u9fff]{5}/

const remarkOf = ({ word = '', note = '' }: Pick<PadPoint, 'word' | 'note'>) =>
  [MORE_THAN_A_WORD.test(word) ? word : '', note.trim()].filter((text) => text && text !== WITHHELD).join(': ')

/** A list item as `note add` writes it, so that a tag or an open fence in one remark does not reach the next. */
function item(slot: string, text: string): string {
  const lines = inertLines(withLf(text))
    .replaceAll('<!-- hint:', '&lt;!-- hint:')
    .replace(/\n(?=.)/g, '\n  ')
  return `- ${isClockTime(slot) ? `${slot} ` : ''}${lines}`
}

const COMPARED = 500

function corrects(later: string, earlier: string): boolean {
  const [a, b] = [later.slice(0, COMPARED), earlier.slice(0, COMPARED)]
  return later.startsWith(earlier) || distance(a, b) <= Math.max(a.length, b.length) / 3
}

/** A remark outlasts a reading that replaces its own, unless that one corrects it. Taking a reading back removes it. */
function loggedRemarks(folder: Journal, day: Day): string[] {
  const records = folder.records(padLog, day)
  const retracted = new Set(records.map((record) => (isReading(record) ? undefined : record.retracts)))
  const own = records.filter(isReading).filter(({ point, entered_by }) => entered_by === 'person' && remarkOf(point))
  return [...groupBy(own.toSorted(byRecording), slotOf)]
    .sort(([a, [x]], [b, [y]]) => hourOfPoint(x?.point ?? { slot: a }) - hourOfPoint(y?.point ?? { slot: b }))
    .flatMap(([slot, readings]) =>
      readings.flatMap((reading, at) => {
        const isCorrected = readings
          .slice(at + 1)
          .some(({ point }) => corrects(remarkOf(point), remarkOf(reading.point)))
        return isCorrected || retracted.has(reading.id) ? [] : item(slot, remarkOf(reading.point))
      }),
    )
}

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
    return item(key, isPrivate && !hasPrivateTag(text) ? `${text} #private` : text)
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

/** For each day that has had a remark, the last record that may have changed them. */
const remarkedDays = defineSummary({
  name: 'remarked-days',
  log: padLog,
  readsProse: true,
  start: (): Record<Day, string> => ({}),
  add(days, record) {
    const { entered_by, point, date, id } = record
    if (date in days || (entered_by === 'person' && point && remarkOf(point))) days[date] = id
  },
})

/** The days that `writingOf` may have something for, ascending. */
export function writingDays(folder: Journal, from = FIRST_DAY, to = LAST_DAY): Day[] {
  const remarked = Object.keys(folder.summary(remarkedDays)).filter((day) => day >= from && day <= to)
  return [...new Set([...folder.noteDays(from, to), ...remarked])].sort()
}

/** What a cache of the days' writing must read beside the notes. */
export function remarksBeside(folder: Journal) {
  const stamps = folder.summary(remarkedDays)
  const join = (day: Day, note?: Note) =>
    withRemarks(note, day in stamps ? loggedRemarks(folder, day) : [], folder.preset)
  return { stamps, join }
}

/** `noteDigests`, of each day's writing. */
export const writingDigests = <T>(folder: Journal, digester: Digester<T>, from?: Day, to?: Day) =>
  noteDigests(folder, { ...digester, beside: remarksBeside(folder) }, from, to)
