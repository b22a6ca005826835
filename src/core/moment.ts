/** Moment's date formats, in which Obsidian names a day's file and fills a template. */
import { addDays, type Day, daysBetween, isDay, MONTH_NAMES, WEEKDAY_NAMES, weekday } from './days.ts'
import { escapeRegex } from './escape.ts'

const TOKEN =
  /\[[^\]]*\]|YYYY|YY|gggg|gg|GGGG|GG|MMMM|MMM|MM|Mo|M|DDDD|DDD|DD|Do|D|dddd|ddd|dd|d|ww|wo|w|WW|Wo|W|Qo|Q|E|e|HH|H|hh|h|mm|ss|A|a|./gsu

export const tokensOf = (format: string): string[] => format.match(TOKEN) ?? []
export const literalOf = (token: string): string => (/^\[.*\]$/s.test(token) ? token.slice(1, -1) : token)

const padded = (number: number, width = 2) => String(number).padStart(width, '0')
const ordinal = (number: number) =>
  number + (Math.floor(number / 10) % 10 === 1 ? 'th' : (['th', 'st', 'nd', 'rd'][number % 10] ?? 'th'))
const dayOfYear = (day: Day) => daysBetween(`${day.slice(0, 4)}-01-01`, day) + 1

/** An ISO week belongs to the year of its Thursday, and an American one, which starts on Sunday, to that of its Saturday. */
function weekOf(day: Day, iso: boolean): { year: string; week: number } {
  const anchor = addDays(day, iso ? 3 - weekday(day) : 6 - ((weekday(day) + 1) % 7))
  return { year: anchor.slice(0, 4), week: Math.ceil(dayOfYear(anchor) / 7) }
}

const formats = new Map<string, Intl.DateTimeFormat>()

/** Intl is slow to load, so English does without it. */
function nameOf(day: Day, part: 'month' | 'weekday', style: 'long' | 'short', locale: string): string {
  if (locale.startsWith('en')) {
    const name = (part === 'month' ? MONTH_NAMES[Number(day.slice(5, 7)) - 1] : WEEKDAY_NAMES[weekday(day)]) ?? ''
    return style === 'long' ? name : name.slice(0, 3)
  }
  const key = `${locale} ${part} ${style}`
  const format = formats.get(key) ?? new Intl.DateTimeFormat(locale, { [part]: style, timeZone: 'UTC' })
  return formats.set(key, format).get(key)?.format(Date.parse(day)) ?? ''
}

const SUNDAY_FIRST = /^(en|en-US|en-CA|ja|ko|pt-BR|zh-TW)$/i

function dateToken(token: string, day: Day, locale: string): string | undefined {
  const counted = (number: number) =>
    token[1] === 'o' ? ordinal(number) : token.length > 1 ? padded(number) : String(number)
  const letter = token[0]
  const iso = letter === 'G' || letter === 'W' || !SUNDAY_FIRST.test(locale)
  if (letter === 'Y' && token.length > 1) return day.slice(4 - token.length, 4)
  if (/^(g|G){2}/.test(token)) return weekOf(day, iso).year.slice(-token.length)
  if (letter === 'w' || letter === 'W') return counted(weekOf(day, iso).week)
  if (letter === 'Q') return counted(Math.ceil(Number(day.slice(5, 7)) / 3))
  const style = token.length === 4 ? 'long' : 'short'
  if (letter === 'M') return token.length > 2 ? nameOf(day, 'month', style, locale) : counted(Number(day.slice(5, 7)))
  if (letter === 'D')
    return token.length > 2 ? padded(dayOfYear(day), style === 'long' ? 3 : 1) : counted(Number(day.slice(8)))
  if (token === 'dd') return nameOf(day, 'weekday', style, locale).slice(0, 2)
  if (letter === 'd' && token.length > 2) return nameOf(day, 'weekday', style, locale)
  if (token === 'd' || token === 'e') return String(token === 'e' && iso ? weekday(day) : (weekday(day) + 1) % 7)
  return token === 'E' ? String(weekday(day) + 1) : undefined
}

export const isDateToken = (token: string): boolean =>
  'MDdwWQeE'.includes(token.charAt(0)) || ('YgG'.includes(token.charAt(0)) && token.length > 1)

function timeToken(token: string, time: string): string | undefined {
  const hour = Number(time.slice(0, 2))
  if (/^h+$/i.test(token)) return padded(token[0] === 'H' ? hour : hour % 12 || 12, token.length)
  const half = hour < 12 ? 'am' : 'pm'
  return { mm: time.slice(3, 5), ss: '00', a: half, A: half.toUpperCase() }[token]
}

type Part = (day: Day, time: string) => string

function partOf(token: string, locale: string): Part {
  const at = ['YYYY', 'MM', 'DD'].includes(token) ? 'YYYY-MM-DD'.indexOf(token) : -1
  if (at >= 0) return (day) => day.slice(at, at + token.length)
  if (isDateToken(token)) return (day) => dateToken(token, day, locale) ?? ''
  const literal = literalOf(token)
  return !'HhmsaA'.includes(token.charAt(0)) || timeToken(token, '00:00') === undefined
    ? () => literal
    : (_, time) => timeToken(token, time) ?? ''
}

/** A lifetime of notes goes through it, so each token is looked at only once. */
export function dayFormatter(format: string, locale = 'en'): (day: Day, time?: string) => string {
  const parts = tokensOf(format).map((token) => partOf(token, locale))
  return (day, time = '00:00') => parts.reduce((text, part) => text + part(day, time), '')
}

/** Names may be in any language, and the numbers of weeks by any count: the year, month and day alone decide. */
function sourceOf(token: string): string {
  if (!isDateToken(token)) return escapeRegex(literalOf(token))
  if (/^(MMM|dd)/.test(token)) return String.raw`(\d{0,2}[^\s\d\x2f_,-]{1,14}(?:-feira)?)`
  if (token[1] === 'o') return String.raw`(\d\d?)[^\s\d\x2f_,-]{0,3}`
  if (token.startsWith('DDD')) return String.raw`(\d{1,3})`
  return token.length === 1 ? String.raw`(\d\d?)` : `(\\d{${token.length}})`
}

export interface DayReader {
  /** A regular expression with one group for each date token. */
  source: string
  /** Whether the format says which day is meant. */
  whole: boolean
  dayOf(match: string[]): Day | undefined
}

/** The number of a month's name, in English or in a locale. */
export function monthsIn(locale: string): (name: string) => number | undefined {
  const plain = (name: string) => name.toLowerCase().replace('.', '')
  const find = (name: string, language: string) =>
    MONTH_NAMES.findIndex((_, at) =>
      (['long', 'short'] as const).some(
        (style) => plain(nameOf(`2001-${padded(at + 1)}-01`, 'month', style, language)) === plain(name),
      ),
    ) + 1
  const known = new Map<string, number>()
  return (name) => known.set(name, known.get(name) ?? (find(name, 'en') || find(name, locale))).get(name) || undefined
}

export function dayReader(format: string, monthOf: (name: string) => number | undefined): DayReader {
  const tokens = tokensOf(format)
  const parts = tokens.filter(isDateToken)
  // Of two, the later is in the file's name, which stays right when the file is moved.
  const group = (pattern: RegExp) => parts.findLastIndex((token) => pattern.test(token)) + 1
  const [year, date, ofYear] = [group(/^YY/), group(/^D[Do]?$/), group(/^DDD/)]
  const month = group(/^M[Mo]?$/) || group(/^MMM/)
  return {
    source: tokens.map(sourceOf).join(''),
    whole: year > 0 && ((month > 0 && date > 0) || ofYear > 0),
    dayOf(match) {
      const [typed = '', named = ''] = [match[year], match[month]]
      const full = typed.length === 2 ? `${Number(typed) < 69 ? 20 : 19}${typed}` : typed
      const day =
        month && date
          ? `${full}-${padded(Number(named) || (monthOf(named) ?? 0))}-${padded(Number(match[date]))}`
          : addDays(`${full}-01-01`, Number(match[ofYear]) - 1)
      return isDay(day) && day.startsWith(full) ? day : undefined
    },
  }
}

/** Logseq's formats are Java's: `yyyy_MM_dd`, `EEE`, and literal text in quotes. */
export const fromLogseq = (format: string): string =>
  format.replace(/'([^']*)'|y+|d+|E+/g, (token, literal?: string) => {
    if (literal !== undefined) return `[${literal}]`
    return token[0] === 'E' ? (token.length > 3 ? 'dddd' : 'ddd') : token.toUpperCase()
  })
