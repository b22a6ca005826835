/** Days as people say them. Each is the latest such day, today included unless they say "last". */
import { addDays, type Day, MONTH_NAMES, parseDay, WEEKDAY_NAMES, weekday } from './days.ts'

/** Undefined where the day would lie outside the calendar. */
type Resolver = (today: Day) => Day | undefined

const OFFSETS = new Map([
  ['day before yesterday', -2],
  ['yesterday', -1],
  ['today', 0],
  ['tomorrow', 1],
])
const COUNTS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ')

/** The place of the name that a word of three letters or more begins, or -1. */
const placeIn = (names: string[], word = '') =>
  word.length < 3 ? -1 : names.findIndex((name) => name.toLowerCase().startsWith(word))

/** The same day of an earlier month, or the last one of a month that is too short. */
function monthsBefore(day: Day, count: number): Day | undefined {
  const index = Number(day.slice(0, 4)) * 12 + Number(day.slice(5, 7)) - 1 - count
  const month = `${Math.floor(index / 12)}-${(index % 12) + 1}`
  return [0, 1, 2, 3].map((less) => parseDay(`${month}-${Number(day.slice(8)) - less}`)).find(Boolean)
}

function ago(text: string, direction = 1): Resolver | undefined {
  const [, typed = '', unit] = /^(\d{1,4}|[a-z]+) (day|week|month|year)s? ago$/.exec(text) ?? []
  const count = /^\d/.test(typed) ? Number(typed) : COUNTS.indexOf(typed === 'a' ? 'one' : typed)
  if (count < 0) return undefined
  if (unit === 'day' || unit === 'week')
    return (today) => addDays(today, -direction * count * (unit === 'week' ? 7 : 1))
  return (today) => monthsBefore(today, direction * count * (unit === 'year' ? 12 : 1))
}

function dayOfWeek(text: string): Resolver | undefined {
  const [, last, name] = /^(last )?([a-z]+)$/.exec(text) ?? []
  const wanted = placeIn(WEEKDAY_NAMES, name)
  if (wanted < 0) return undefined
  return (today) => addDays(today, -((weekday(today) - wanted + 7) % 7 || (last ? 7 : 0)))
}

function dayOfMonth(text: string, direction = 1): Resolver | undefined {
  const monthFirst = text.replace(/(?<=\d)(st|nd|rd|th)\b/, '').replace(/^(\d\d?) (?:of )?([a-z]+)/, '$2 $1')
  const [, name, day, year] = /^([a-z]+) (\d\d?)(?: (\d{4}))?$/.exec(monthFirst) ?? []
  const inYear = (number: number) => parseDay(`${number}-${placeIn(MONTH_NAMES, name) + 1}-${day}`)
  if (!inYear(Number(year ?? 2000))) return undefined
  if (year) return () => inYear(Number(year))
  // Eight years may lie between one 29 February and the next.
  return (today) =>
    Array.from({ length: 9 }, (_, back) => inYear(Number(today.slice(0, 4)) - direction * back)).find(
      (found) => found && (direction > 0 ? found <= today : found >= today),
    )
}

const plainly = (typed: string) =>
  typed
    .toLowerCase()
    .replace(/[.,](?=\s|$)|\s+/g, ' ')
    .trim()
    .replace(/ +/g, ' ')
    .replace(/^(on |the )+/, '')

/** What `monday`, `last friday`, `3 days ago` or `march 2` means, given today. Undefined for any other text. */
export function dateWords(typed: string): Resolver | undefined {
  const text = plainly(typed)
  const offset = OFFSETS.get(text)
  return offset === undefined ? (ago(text) ?? dayOfWeek(text) ?? dayOfMonth(text)) : (today) => addDays(today, offset)
}

/** The same for a deadline: `friday` and `march 2` are the coming ones, and `next friday` and `in 3 days` are known. */
export function dueWords(typed: string): Resolver | undefined {
  const text = plainly(typed).replace(/^(by |this )+/, '')
  const [, next, name] = /^(next )?([a-z]+)$/.exec(text) ?? []
  const wanted = placeIn(WEEKDAY_NAMES, name)
  if (wanted >= 0) return (today) => addDays(today, (wanted - weekday(today) + 7) % 7 || (next ? 7 : 0))
  const span = /^in (.+)/.exec(text.replace(/^next /, 'in a '))?.[1]
  return span ? ago(`${span} ago`, -1) : (dayOfMonth(text, -1) ?? dateWords(text))
}

/** Why a text is no date, with the way out. */
export function dateProblem(text: string): string {
  const [, first, second] = /^\s*(\d\d?)[/.-](\d\d?)(?:[/.-](?:\d\d|\d{4})?)?\s*$/.exec(text) ?? []
  const readings = [
    `${MONTH_NAMES[Number(first) - 1]} ${Number(second)}`,
    `${MONTH_NAMES[Number(second) - 1]} ${Number(first)}`,
  ]
  if (readings[0] !== readings[1] && readings.every(dateWords))
    return `${JSON.stringify(text)} is ambiguous: write "${readings.join('" or "')}", or YYYY-MM-DD`
  return `must be a real date as YYYY-MM-DD, or words such as yesterday, monday, "3 days ago" or "march 2", got ${JSON.stringify(text)}`
}
