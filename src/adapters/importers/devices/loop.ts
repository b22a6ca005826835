/** Loop Habit Tracker: a file for each habit, or one with a column for each. */
import { posix } from 'node:path'
import { counted } from '../../../core/wording.ts'
import { excerpt } from '../../../features/imports/entry.ts'
import { trackerName } from '../../../features/trackers/names.ts'
import { unitNamed } from '../../../features/trackers/units.ts'
import type { Harvest } from '../harvest.ts'
import { besideFile, type SourceFile, type Tree, textOf, Unreadable } from '../source.ts'
import { type DatedRow, datedRows } from './dated-rows.ts'
import { columnOf } from './layouts.ts'
import { isBlank, numberReader } from './numbers.ts'
import { type Header, headersIn, rowsOf, type Table, tableOf } from './table.ts'

interface Habit {
  name: string
  position?: number
  /** Older exports do not say. */
  isAmount?: boolean
  unit?: string
}

const [UNKNOWN, NOT_DUE, DONE, SKIPPED] = [-1, 1, 2, 3]
const WORDS = new Map(Object.entries({ UNKNOWN, NO: 0, YES_AUTO: NOT_DUE, YES_MANUAL: DONE, SKIP: SKIPPED }))
const WRAPPED = /Entry\(timestamp=.*?value=(-?\d+)(?:, notes=.*?)?\)(?=[,;\t"]|$)/gm
const OWN_FILE = /(?:^|\/)(\d{3,})(?: ([^/]*))?\/Checkmarks\.csv$/i

const dateHeader = (opening: string) => headersIn(opening).find((header) => columnOf(header, 'Date') >= 0)

export function isLoop(file: SourceFile, opening: string): boolean {
  if (OWN_FILE.test(file.origin.replaceAll('\\', '/'))) return true
  const hasCodes = /\bYES_MANUAL\b|\bEntry\(timestamp=|^[\d-]{10}(?=.*,-1,)(?:,-?\d+)+,\r?$/m.test(opening)
  return (hasCodes || /checkmarks/i.test(posix.basename(file.path))) && dateHeader(opening) !== undefined
}

async function habitsIn(file: SourceFile | undefined, encoding?: string): Promise<Habit[]> {
  const text = file ? await textOf({ ...file, encoding }) : ''
  const header = headersIn(text).find(({ keys }) => keys.includes('position') && keys.includes('name'))
  if (!header) return []
  return tableOf(text, header).rows.map(({ cells }) => {
    const [position, name = '', type, unit] = ['Position', 'Name', 'Type', 'Unit'].map(
      (key) => cells[columnOf(header, key)],
    )
    return { name, position: Number(position), isAmount: type ? /^(?:1|numerical)$/i.test(type) : undefined, unit }
  })
}

/** The header leaves the commas in names unquoted, so a name that Habits.csv lists may take several cells. */
function withWholeNames(header: Header, habits: Habit[]): Header {
  const names: string[] = []
  const parts = (name: string) => name.split(header.delimiter).map((part) => part.trim())
  const longestFirst = habits.toSorted((a, b) => parts(b.name).length - parts(a.name).length)
  for (let at = 0; at < header.names.length; ) {
    const habit = longestFirst.find(({ name }) => parts(name).every((part, next) => header.names[at + next] === part))
    names.push(habit?.name ?? header.names[at] ?? '')
    at += habit ? parts(habit.name).length : 1
  }
  return { ...header, names }
}

export function loopReader(tree: Tree, harvest: Harvest) {
  const { measured } = harvest
  /** Two habits may have one name. */
  const taken = new Set<string>()

  function readHabit(file: SourceFile, table: Table, rows: DatedRow[], at: number, habit: Habit): void {
    const folder = file.path.replace(OWN_FILE, '')
    let name = trackerName(habit.name)
    for (let count = 2; taken.has(`${folder}/${name}`); count++) name = `${trackerName(habit.name)}-${count}`
    taken.add(`${folder}/${name}`)
    const numbersIn = numberReader(table, at, { isWhole: true })
    const codes = rows.flatMap(({ date, line, cells }) => {
      const cell = cells[at] ?? ''
      if (isBlank(cell)) return []
      const whole = numbersIn(cell).filter(Number.isInteger)
      return { date, line, cell, code: WORDS.get(cell.toUpperCase()) ?? (whole.length > 0 ? Math.max(...whole) : NaN) }
    })
    const isAmount = habit.isAmount ?? codes.some(({ code }) => code > SKIPPED)
    const unit = isAmount ? (habit.unit ? unitNamed(habit.unit) : null) : 'done'
    const { cover, put } = measured.open('loop', file.label, { isComplete: true })
    for (const { date, line, cell, code } of codes) {
      cover(date)
      if (code === UNKNOWN || code === SKIPPED) continue
      if (code >= 0 && (isAmount || code <= DONE))
        put(date, name, { value: isAmount ? code / 1000 : Number(code === DONE), unit }, line)
      else {
        const text = `${habit.name}: ${excerpt(cell)}`
        measured.report({ path: file.label, date, line, text, reason: "it is none of Loop's codes" })
      }
    }
  }

  async function readOwnFile(file: SourceFile, text: string, position: number, folderName?: string): Promise<void> {
    const habits = await habitsIn(tree.at(besideFile(file, '../Habits.csv')), file.encoding)
    const habit = habits.find((each) => each.position === position) ?? { name: folderName?.trim() ?? '' }
    if (!habit.name) throw new Unreadable('the name of its habit is in Habits.csv; import the whole zip or folder')
    // Older files have no header.
    const header = dateHeader(text)
    const delimiter = header?.delimiter ?? headersIn(text)[0]?.delimiter ?? ','
    const all = header ? tableOf(text, header).rows : rowsOf(text, delimiter)
    const rows = all.map(({ line, cells }) => ({ line, cells: cells.slice(0, 2) }))
    const table = { line: 0, delimiter, names: ['Date', 'Value'], keys: [], rows }
    readHabit(file, table, datedRows(file, table, 0, harvest), 1, habit)
    const notes = all.filter(({ cells }) => cells[2]).length
    if (notes > 0) harvest.skip(file.label, `${counted(notes, 'note')} beside its values; only the values are imported`)
  }

  async function readCombined(file: SourceFile, text: string): Promise<void> {
    const habits = await habitsIn(tree.at(besideFile(file, 'Habits.csv')), file.encoding)
    const header = dateHeader(text)
    if (!header) throw new Unreadable('has no column "Date"')
    if (header.keys.join() === 'date,value,notes')
      throw new Unreadable('the name of its habit is in Habits.csv; import the whole zip or folder')
    const table = tableOf(text, withWholeNames(header, habits))
    const widest = table.rows.reduce((most, { cells }) => Math.max(most, cells.findLastIndex(Boolean)), 0)
    const endsInComma = table.names.at(-1) === '' && table.rows.every(({ cells }) => cells.at(-1) === '')
    const isShifted = table.rows.every(({ cells }) => cells.length < table.names.length)
    if (widest > 0 && widest < table.names.findLastIndex(Boolean) && (isShifted || !endsInComma))
      throw new Unreadable("has more names than columns, as when a habit's name holds a comma; import the whole zip")
    const dateAt = columnOf(header, 'Date')
    const rows = datedRows(file, table, dateAt, harvest)
    for (const [at, name] of table.names.entries())
      if (at !== dateAt && name) readHabit(file, table, rows, at, habits.find((each) => each.name === name) ?? { name })
  }

  return async (file: SourceFile): Promise<void> => {
    const [isOwn, position, folderName] = OWN_FILE.exec(file.origin.replaceAll('\\', '/')) ?? []
    const text = (await textOf(file)).replace(WRAPPED, '$1')
    if (isOwn) return readOwnFile(file, text, Number(position), folderName)
    const folder = posix.dirname(file.path)
    const hasOwnFiles = tree.files.some(
      ({ path }) => OWN_FILE.test(path) && posix.dirname(posix.dirname(path)) === folder,
    )
    if (!hasOwnFiles) await readCombined(file, text)
  }
}
