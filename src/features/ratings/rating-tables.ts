/** What the two tables in a note say. Nothing is guessed: what is unclear is reported, with its line. */
import { findBlock, type Note } from '../../document/note.ts'
import { WITHHELD } from '../../document/private.ts'
import { type Passage, passageOf } from '../../document/words.ts'
import { type MoodRange, rangeOf } from '../../journal/mood-scale.ts'
import {
  AXES,
  type Axis,
  G_CODES,
  type GCode,
  type GPreset,
  type PadPreset,
  type Preset,
} from '../../journal/preset.ts'
import { withoutNulls } from '../../journal/revisions.ts'
import { LANGUAGES, type Label } from '../../journal/settings.ts'
import { WORD_LIMIT } from '../mood/emotions.ts'
import { levelsOfWord, type OwnTerms } from '../mood/own-words.ts'
import type { PadPoint } from '../mood/pad.ts'
import { isClockTime, parseSlot } from '../mood/slots.ts'
import { isBlank, plain, readRating, rowsOf } from './rating-cells.ts'

export interface TableProblem {
  line: number
  message: string
}

export interface Table<K, V> {
  ratings: Map<K, V>
  /** The rows that could not be read. What they said before still holds. */
  unclear: Set<K>
  /** Some rows were withheld from this reader, so one that is missing was not deleted. */
  partial: boolean
  problems: TableProblem[]
  /** The words in each row, whether or not it holds a rating. */
  remarks: { line: number; key?: K; word?: string; note?: string }[]
}

type Cells<C extends string> = Partial<Record<C | 'name' | 'word' | 'note', string>>

interface Layout<C extends string, K, V> {
  /** In the template's order, each with the titles that it may have instead. */
  columns: [column: C | 'name' | 'note', isTitle: (title: string) => boolean][]
  keyOf(cells: Cells<C>): K | undefined
  unknownRow: string
  /** Undefined for a row without a rating. It reports what is unclear, and whether the earlier rating should stay. */
  read(cells: Cells<C>, report: (message: string, keep?: boolean) => void): V | undefined
}

const quoted = (cell = '') => JSON.stringify(cell.length > 30 ? `${cell.slice(0, 30)}…` : cell)
const isLabel = (text: string, label: Label) =>
  LANGUAGES.some((language) => plain(label[language]).toLowerCase() === text.toLowerCase())
const titled = (pattern: RegExp) => (title: string) => pattern.test(title)
const isNoteTitle = titled(/^(notes?|comments?|备注)$/i)

function readTable<C extends string, K, V>(passage: Passage, layout: Layout<C, K, V>): Table<K, V> {
  const partial = passage.text.includes(WITHHELD)
  const table: Table<K, V> = { ratings: new Map(), unclear: new Set(), partial, problems: [], remarks: [] }
  const usual = layout.columns.map(([column]) => column)
  let order: (keyof Cells<C> | undefined)[] = usual
  for (const { line, cells: texts, isHeader } of rowsOf(passage)) {
    const titles = texts.slice(0, 20).map((text) => layout.columns.find(([, isTitle]) => isTitle(plain(text)))?.[0])
    if (isHeader || (titles[0] === 'name' && texts.length > 1)) {
      // A renamed column keeps its place. Any other unknown column is the person's own, and is not read.
      order = titles.map((title, at) => title ?? (titles.includes(usual[at]) ? undefined : usual[at]))
      continue
    }
    const cells: Cells<C> = {}
    order.forEach((column, at) => {
      // A bar in the last cell, as in a wiki link, is part of its text.
      const text = at === order.length - 1 ? texts.slice(at).filter(Boolean).join('|') : texts[at]
      if (column && text && !isBlank(text)) cells[column] = text
    })
    const outside = texts.length === 1 ? /^(?:[-*] )?(\S+?)[:：]?\s.*\d/.exec(plain(texts[0] ?? '')) : null
    const key = layout.keyOf(outside ? ({ name: outside[1] } as Cells<C>) : cells)
    if (cells.word || cells.note) table.remarks.push({ line, key, word: cells.word, note: cells.note })
    const report = (message: string, keep = true) => {
      table.problems.push({ line, message })
      if (keep && key !== undefined) table.unclear.add(key)
    }
    if (outside && key !== undefined) report('this looks like a rating, but is not a row of the table; put it in one')
    const before = table.problems.length
    const rating = layout.read(cells, report)
    if (rating === undefined || table.problems.length > before) continue
    if (key === undefined) report(`${quoted(cells.name)} ${layout.unknownRow}`)
    else if (table.ratings.has(key)) report(`a second row for ${key}; keep one`)
    else table.ratings.set(key, rating)
  }
  for (const key of table.unclear) table.ratings.delete(key)
  return table
}

function number(
  cell: string | undefined,
  name: string,
  top: number,
  report: (message: string) => void,
  own?: MoodRange,
) {
  const value = cell === undefined ? undefined : readRating(cell, top, own)
  if (cell !== undefined && value === undefined) report(`${name}: ${quoted(cell)} is not one number from 0 to ${top}`)
  return value
}

export type MoodRating = Pick<PadPoint, Axis | 'word' | 'note' | 'source'> & {
  /** What `x/10` was stored as by release 1.0.0, which halved it. Such a reading stays while its row does. */
  halved?: Partial<Record<Axis, number>>
}

const AXIS_TITLES = { P: /^(p\b|pleasure|愉悦)/i, A: /^(a\b|arousal|激活)/i, D: /^(d\b|dominance|掌控)/i }
const TIME = /(?<![\d:])\d\d?:\d\d(?: ?[ap]\.?m\b\.?)?(?![\d:])/i

/** `Morning`, `21:30`, `Other 21:30`, or `Other` with a note that starts with the time. */
function slotOfRow({ name = '', note = '' }: Cells<never>): string | undefined {
  const inNote = /^(other|其他|其它)$/i.test(plain(name)) ? TIME.exec(plain(note)) : null
  const time = TIME.exec(plain(name)) ?? (inNote?.index === 0 ? inNote : null)
  const slot = parseSlot(time?.[0] ?? plain(name))
  return time && !isClockTime(slot ?? '') ? undefined : slot
}

export const readMoodTable = (passage: Passage, preset: PadPreset, own: OwnTerms = {}): Table<string, MoodRating> =>
  readTable<Axis | 'word', string, MoodRating>(passage, {
    columns: [
      ['name', titled(/^(slot|time|when|时段|时间)$/i)],
      ...AXES.map((axis): [Axis, (title: string) => boolean] => [
        axis,
        (title) => AXIS_TITLES[axis].test(title) || isLabel(title, preset.axes[axis].label),
      ]),
      ['word', titled(/^(word|emotion|词|情绪词?)$/i)],
      ['note', isNoteTitle],
    ],
    keyOf: slotOfRow,
    unknownRow: 'does not say when; write a time as HH:MM, or morning, noon, afternoon or evening',
    read(cells, report) {
      const { word, note } = cells
      const [P, A, D] = AXES.map((axis) => number(cells[axis], axis, 5, report, rangeOf(own.mood_scale ?? '')))
      if (word && word.length > WORD_LIMIT) report(`Word: over ${WORD_LIMIT} characters; move it to the Note column`)
      const tenths = AXES.filter((axis) => /(\/|of) ?10/i.test(plain(cells[axis] ?? '')))
      const halves = tenths.map((axis) => [axis, (readRating(cells[axis] ?? '', 10) ?? 0) / 2])
      const halved = tenths.length > 0 ? Object.fromEntries(halves) : undefined
      if (P !== undefined) return withoutNulls({ P, A, D, word, note, halved })
      const numbers = word && !AXES.some((axis) => cells[axis]) ? levelsOfWord(plain(word), preset, own) : undefined
      if (numbers) return withoutNulls({ ...numbers, source: 'word', word, note })
      if (!cells.P && (cells.A || cells.D || word)) report('P: empty, and a reading needs it', false)
      return undefined
    },
  })

const readGTable = (passage: Passage, preset: GPreset): Table<GCode, { value: number; note?: string }> =>
  readTable<'score', GCode, { value: number; note?: string }>(passage, {
    columns: [
      ['name', titled(/^(item|项目)$/i)],
      ['score', titled(/^(score|rating|分数)/i)],
      ['note', isNoteTitle],
    ],
    keyOf({ name = '' }) {
      const typed = /^[BE]\d(?!\d)/.exec(plain(name).toUpperCase())?.[0]
      return G_CODES.find((code) => (typed ? code === typed : isLabel(plain(name), preset.items[code].label)))
    },
    unknownRow: 'is not an item; start the row with B1 to B4 or E1 to E4',
    read({ score, note }, report) {
      const value = number(score, 'Score', 10, report)
      return value === undefined ? undefined : withoutNulls({ value, note })
    },
  })

/** Each table that the note has. Its remarks are the same without `own`, but not its moods. */
export function tablesIn(note: Note, preset: Preset, own?: OwnTerms) {
  const [mood, g] = [findBlock(note, 'user:pad-self'), findBlock(note, 'user:g-self')]
  return {
    mood: mood && readMoodTable(passageOf(note, mood), preset.pad, own),
    g: g && readGTable(passageOf(note, g), preset.g),
  }
}
