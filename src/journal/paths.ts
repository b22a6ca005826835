/** The `note_path` setting, which says where a day's note lives. */
import { type Day, isDay } from '../core/days.ts'

export const DEFAULT_NOTE_PATH = 'journal/{YYYY-MM-DD}.md'

const PLACEHOLDER = /\{([^{}]*)\}/g
const PART = /YYYY|MM|DD/g
const RESERVED = ['data', 'charts', 'audits', 'presets', 'recovered', '.etrace', '.git']

export interface NotePaths {
  pathOf(day: Day): string
  dayOf(path: string): Day | undefined
  /** What each step of a note's path must look like, from the root down. */
  steps: RegExp[]
}

/** What is wrong with a pattern, if anything. */
export function notePathProblem(pattern: string): string | undefined {
  const placeholders = [...pattern.matchAll(PLACEHOLDER)].map(([, inside = '']) => inside)
  const steps = pattern.split('/')
  if (
    placeholders.some((inside) => !/^(YYYY|MM|DD|[-_. /年月日])+$/.test(inside)) ||
    /[{}]/.test(pattern.replace(PLACEHOLDER, ''))
  ) {
    return 'braces may hold only YYYY, MM and DD with separators, as in "Daily/{YYYY}/{YYYY-MM-DD}.md"'
  }
  if (new Set(placeholders.join(' ').match(PART)).size < 3)
    return 'must hold the year, month and day, as {YYYY-MM-DD} does'
  if (pattern.includes('\\') || steps.some((step) => ['', '.', '..', '~'].includes(step))) {
    return 'must be a path inside the journal folder, with forward slashes'
  }
  if (RESERVED.includes(steps[0]?.toLowerCase() ?? ''))
    return `must not be under ${steps[0]}/, which etrace uses itself`
  return /\.(md|markdown|txt)$/i.test(pattern) ? undefined : 'must end in .md'
}

export function notePaths(pattern: string): NotePaths {
  // Literal text and date parts alternate.
  const tokens = pattern.replace(PLACEHOLDER, (_, inside: string) => inside.replace(PART, '\0$&\0')).split('\0')
  const source = tokens
    .map((token, at) => (at % 2 ? `(\\d{${token.length}})` : token.replace(/[.*+?^$()|[\]\\]/g, '\\$&')))
    .join('')
  const whole = new RegExp(`^${source}$`)
  const parts = tokens.filter((_, at) => at % 2)
  const [year = 0, month = 0, date = 0] = ['YYYY', 'MM', 'DD'].map((part) => parts.indexOf(part) + 1)
  const partOf = (day: Day, part: string) =>
    part === 'YYYY' ? day.slice(0, 4) : part === 'MM' ? day.slice(5, 7) : day.slice(8)
  const pathOf = (day: Day) => tokens.reduce((path, token, at) => path + (at % 2 ? partOf(day, token) : token), '')
  return {
    pathOf,
    dayOf(path) {
      const match = whole.exec(path)
      const day = match && `${match[year]}-${match[month]}-${match[date]}`
      return day && isDay(day) && (parts.length === 3 || pathOf(day) === path) ? day : undefined
    },
    steps: source.split('/').map((step) => new RegExp(`^${step}$`)),
  }
}
