/** The `note_path` setting, which says where a day's note lives. */
import { type Day, isDay } from '../core/days.ts'
import { dayFormatter, dayReader, isDateToken, literalOf, monthsIn, tokensOf } from '../core/moment.ts'
import { once } from '../core/once.ts'
import { originalOf } from '../document/copies.ts'

export const DEFAULT_NOTE_PATH = 'journal/{YYYY-MM-DD}.md'
/** Where etrace's blocks go in a folder of the person's own notes. A second `DATE.md` would steal Obsidian's links. */
export const SIDECAR_PATH = 'etrace/{YYYY-MM-DD}.etrace.md'
/** In `other_note_paths`, any number of folders. */
export const ANY_FOLDERS = '**'
/** In `other_note_paths`, just before the extension: any title after the date. */
export const ANY_TITLE = '*'
export const RESERVED_FOLDERS = ['data', 'charts', 'audits', 'presets', 'recovered', '.etrace', '.git']

const PLACEHOLDER = /\{([^{}]*)\}/g
const FLAT = /^((?:[^{*/]+\/)+)\*\*\/[YMD{}_. -]+\.md$/
const TITLE = /\*(?=\.\w+$)/

export interface NotePaths {
  /** Whether a day has only one spelling, so that its file is found without listing a folder. */
  exact: boolean
  /** Whether every path spells its year in full, so that a year's files are found without reading each as a date. */
  spellsYear: boolean
  pathOf(day: Day): string
  /** Letter case and the form of accents are ignored, as a Mac's disk ignores them. */
  dayOf(path: string): Day | undefined
  /** A quick `dayOf` for a date in padded numbers, which gives up on any other spelling or a deeper folder. */
  plainDayOf(path: string): Day | undefined
  /** What each folder of a note's path must be, from the root down. */
  folders(): (string | RegExp)[]
  /** The first of them, if it has a plain name. */
  top?: string
  /** For `FOLDER/**` and a name of digits: that folder, and a day's path if it lies right in it. */
  flat?: { folder: string; pathOf(day: Day): string }
}

/** The pattern as one Moment format. */
const formatOf = (pattern: string) =>
  pattern
    .split(PLACEHOLDER)
    .map((part, at) => (at % 2 ? part : part.replace(/[^\]]+/g, '[$&]')))
    .join('')

/** What is wrong with a pattern, if anything. */
export function notePathProblem(pattern: string, onlyRead = false): string | undefined {
  const tokens = [...pattern.matchAll(PLACEHOLDER)].flatMap(([, inside = '']) => tokensOf(inside))
  const steps = formatOf(pattern).replace(/[[\]]/g, '').split('/')
  if (
    tokens.some((token) => /^[a-z]|^\[$/i.test(token) && !isDateToken(token)) ||
    /[{}]/.test(pattern.replace(PLACEHOLDER, ''))
  ) {
    return 'braces may hold only Moment\'s date tokens and [literal] text, as in "Daily/{YYYY}/{YYYY-MM-DD}.md"'
  }
  if (tokens.filter(isDateToken).length > 16) return 'has over 16 date tokens'
  if (!dayReader(formatOf(pattern), () => undefined).whole)
    return 'must hold the year, month and day, as {YYYY-MM-DD} does'
  if (pattern.includes('\\') || steps.some((step) => ['', '.', '..', '~'].includes(step))) {
    return 'must be a path inside the journal folder, with forward slashes'
  }
  if (steps.filter((step) => step === ANY_FOLDERS).length > Number(onlyRead))
    return `may hold ${ANY_FOLDERS} only once, and only in other_note_paths`
  if (TITLE.test(pattern) && !onlyRead) return `may hold ${ANY_TITLE} only in other_note_paths`
  if (RESERVED_FOLDERS.includes(steps[0]?.toLowerCase() ?? ''))
    return `must not be under ${steps[0]}/, which etrace uses itself`
  return /\.(md|markdown|txt)$/i.test(pattern) ? undefined : 'must end in .md'
}

const ANY_SOURCE = String.raw`\*\*`
const NOT_OURS = `(?!(?:${RESERVED_FOLDERS.join('|').replaceAll('.', '\\.')})/)`
const folded = (path: string) => path.normalize('NFC').toLowerCase()

/** Where each part of the date stands in the paths of a pattern that has only `YYYY`, `MM` and `DD`. */
function plainReader(format: string, pathOf: NotePaths['pathOf']): NotePaths['plainDayOf'] {
  const tokens = tokensOf(format)
  const [year = 0, month = 0, date = 0] = ['YYYY', 'MM', 'DD'].map(
    (part) => tokens.slice(0, tokens.indexOf(part)).map(literalOf).join('').length,
  )
  const shape = once(() => new RegExp(`^${dayReader(format, () => undefined).source}$`))
  const isOnce = tokens.filter(isDateToken).length === 3
  const isIso = isOnce && format.includes('YYYY-MM-DD')
  return (path) => {
    if (!shape().test(path)) return undefined
    const day = isIso
      ? path.slice(year, year + 10)
      : `${path.slice(year, year + 4)}-${path.slice(month, month + 2)}-${path.slice(date, date + 2)}`
    return isDay(day) && (isOnce || pathOf(day) === path) ? day : undefined
  }
}

export function notePaths(pattern: string, locale = 'en'): NotePaths {
  const format = formatOf(pattern)
  const reader = once(() => dayReader(format, monthsIn(locale)))
  const whole = once(() => {
    const source = reader()
      .source.replace(`${ANY_SOURCE}/`, '(?:[^./][^/]*/)*')
      .replace(/\\\*(?=\\\.\w+$)/, '[ _-][^/]*')
    return new RegExp(`^${NOT_OURS}${source}$`.normalize('NFC'), 'i')
  })
  const isTitled = TITLE.test(pattern)
  const tokens = tokensOf(format).filter(isDateToken)
  const isNumeric = !isTitled && tokens.every((token) => /^(YYYY|MM|DD)$/.test(token))
  const exact = isNumeric && !pattern.includes(`${ANY_FOLDERS}/`)
  const pathOf = dayFormatter(format, locale)
  const atTheTop = formatOf(pattern.replace(`${ANY_FOLDERS}/`, ''))
  const pathAtTheTop = once(() => dayFormatter(atTheTop))
  const plainReading = once(() => plainReader(atTheTop, pathAtTheTop()))
  const folder = isNumeric ? FLAT.exec(pattern)?.[1] : undefined
  const plainDayOf = (path: string) => (isNumeric ? plainReading()(path) : undefined)
  const folderOf = (step: string) =>
    step === ANY_SOURCE
      ? ANY_FOLDERS
      : /(?<!\\)\(/.test(step)
        ? new RegExp(`^${step}$`.normalize('NFC'), 'i')
        : step.replaceAll('\\', '')
  return {
    exact,
    spellsYear: tokens.findLast((token) => token.startsWith('YY')) === 'YYYY',
    pathOf: (day) => pathOf(day),
    plainDayOf,
    dayOf(path) {
      if (path.slice(-2).toLowerCase() !== pattern.slice(-2).toLowerCase()) return undefined
      const plain = plainDayOf(path)
      if (plain) return plain
      if (isTitled && originalOf(path)) return undefined
      const match = whole().exec(path.normalize('NFC'))
      const day = match ? reader().dayOf(match) : undefined
      return day && (!exact || tokens.length === 3 || folded(pathOf(day)) === folded(path)) ? day : undefined
    },
    top: /^([^{*/]+)\//.exec(pattern)?.[1],
    flat: folder ? { folder, pathOf: (day) => pathAtTheTop()(day) } : undefined,
    folders: () => reader().source.split('/').slice(0, -1).map(folderOf),
  }
}
