/** A calendar date, `YYYY-MM-DD`. Days sort and compare as strings. */
export type Day = string

export const FIRST_DAY: Day = '0001-01-01'
export const LAST_DAY: Day = '9999-12-31'

const DAY_MS = 86_400_000
const SHORTEST_MONTH = 28

export const dayNumber = (day: Day): number => Date.parse(day) / DAY_MS
export const dayFromNumber = (number: number): Day => new Date(number * DAY_MS).toISOString().slice(0, 10)
export const addDays = (day: Day, count: number): Day => dayFromNumber(dayNumber(day) + count)
export const daysBetween = (from: Day, to: Day): number => dayNumber(to) - dayNumber(from)

/** `20260302`, as ids carry it. */
export const compactDay = (day: Day): string => day.replaceAll('-', '')

const IN_EVERY_YEAR = /^(?!0000)\d{4}-(?!02-(?:29|3)|(?:0[469]|11)-31)(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])$/

export function isDay(text: string): boolean {
  // Only the 29th of February needs the calendar, and a lifetime of records makes that worth knowing.
  return IN_EVERY_YEAR.test(text) || (/^(?!0000)\d{4}-02-29$/.test(text) && dayFromNumber(dayNumber(text)) === text)
}

/** Every day from `from` to `to`, both included. */
export function eachDay(from: Day, to: Day): Day[] {
  const first = dayNumber(from)
  let [month, date] = ['', SHORTEST_MONTH]
  // Only a month's end needs the calendar, which is slow.
  return Array.from({ length: Math.max(0, dayNumber(to) - first + 1) }, (_, index) => {
    if (++date <= SHORTEST_MONTH) return month + (date < 10 ? `0${date}` : date)
    const day = dayFromNumber(first + index)
    month = day.slice(0, 8)
    date = Number(day.slice(8))
    return day
  })
}

/** 0 for Monday, 6 for Sunday. */
export const weekday = (day: Day): number => (((dayNumber(day) + 3) % 7) + 7) % 7
export const mondayOf = (day: Day): Day => addDays(day, -weekday(day))

/** The ISO week, `2026-W10`. A week belongs to the year of its Thursday. */
export function isoWeek(day: Day): string {
  const thursday = addDays(mondayOf(day), 3)
  const year = thursday.slice(0, 4)
  const week = Math.floor(daysBetween(`${year}-01-01`, thursday) / 7) + 1
  return `${year}-W${String(week).padStart(2, '0')}`
}

/** Reads the year-first spellings: `2026-03-04`, `2026/3/4`, `2026.03.04`, `20260304` and `2026-W10-3`. */
export function parseDay(text: string): Day | undefined {
  const trimmed = text.trim()
  const week = /^(\d{4})-?W(\d\d)(?:-?([1-7]))?$/i.exec(trimmed)
  if (week) {
    const day = addDays(mondayOf(`${week[1]}-01-04`), (Number(week[2]) - 1) * 7 + Number(week[3] ?? 1) - 1)
    return isDay(day) && isoWeek(day) === `${week[1]}-W${week[2]}` ? day : undefined
  }
  const parts = /^(\d{4})[-/._年](\d\d?)[-/._月](\d\d?)日?$/.exec(trimmed) ?? /^(\d{4})(\d\d)(\d\d)$/.exec(trimmed)
  const day = parts && `${parts[1]}-${parts[2]?.padStart(2, '0')}-${parts[3]?.padStart(2, '0')}`
  return day && isDay(day) ? day : undefined
}

export const WEEKDAY_NAMES = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday']
export const MONTH_NAMES =
  'January February March April May June July August September October November December'.split(' ')

/** `Monday 2 March 2026`, without loading Intl. */
export const longDay = (day: Day): string =>
  `${WEEKDAY_NAMES[weekday(day)]} ${Number(day.slice(8))} ${MONTH_NAMES[Number(day.slice(5, 7)) - 1]} ${day.slice(0, 4)}`

export const lastOfMonth = (day: Day): Day =>
  ['31', '30', '29', '28'].map((last) => day.slice(0, 8) + last).find(isDay) ?? day
