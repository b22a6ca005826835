/** Dates and times as people and their programs write them. Nothing here guesses whether the day or the month is first. */
import { type Day, isDay, WEEKDAY_NAMES, weekday } from '../../core/days.ts'
import { parseTime } from '../../core/fields.ts'
import { monthNumber } from './months.ts'

export const DATE_ORDERS = ['dmy', 'mdy'] as const
export type DateOrder = (typeof DATE_ORDERS)[number]

export type WrittenDate =
  /** `shows` is set if it could be read only one way round, as 13.06.2013 can. */
  { text: string; day: Day; shows?: DateOrder } | { text: string; day?: undefined; either: Record<DateOrder, Day> }

export const exactDate = (day: Day): WrittenDate => ({ text: day, day })

type Part = string | number | undefined

export function dayFrom(year: Part, month: Part, day: Part): Day | undefined {
  const full = String(year).length === 2 ? `${Number(year) < 70 ? 20 : 19}${year}` : year
  const text = `${full}-${String(month).padStart(2, '0')}-${String(day).padStart(2, '0')}`
  return /^(19|20)/.test(text) && isDay(text) ? text : undefined
}

function eitherWay([text = '', first, second, year]: string[]): WrittenDate | undefined {
  const dmy = dayFrom(year, second, first)
  const mdy = dayFrom(year, first, second)
  if (dmy && mdy) return dmy === mdy ? { text, day: dmy } : { text, either: { dmy, mdy } }
  const day = dmy ?? mdy
  return day ? { text, day, shows: dmy ? 'dmy' : 'mdy' } : undefined
}

type Form = [pattern: RegExp, read: (match: string[]) => WrittenDate | undefined]

const pattern = (source: string) => new RegExp(`(?<!\\d)${source}(?!\\d)`, 'giu')

/** A form whose groups come in the given order, such as `ymd`. */
const form = (order: string, source: string): Form => [
  pattern(source),
  (match) => {
    const [year, month = '', date] = [...'ymd'].map((letter) => match[order.indexOf(letter) + 1])
    const day = dayFrom(year, /\d/.test(month) ? month : monthNumber(month), date)
    return day ? { text: match[0] ?? '', day } : undefined
  },
]

const YEAR = String.raw`((?:19|20)\d\d)`
const SMALL = String.raw`(\d\d?)`
const NTH = `${SMALL}(?:st|nd|rd|th|er|º)?`
const MONTH = String.raw`(?<!\p{L})([\p{L}\p{M}]{3,14})`
const GAP = String.raw`[-_/.,\s]{1,3}(?:(?:de|of) )?`

const FORMS: Form[] = [
  form('ymd', `${YEAR}[-_.]${SMALL}[-_.]${SMALL}`),
  form('ymd', String.raw`${YEAR}\s?[年년]\s*${SMALL}\s?[月월]\s*${SMALL}[日일]?`),
  form('ymd', `${YEAR}(?:/|\\. )${SMALL}(?:/|\\. )${SMALL}`),
  form('ymd', String.raw`${YEAR}(\d\d)(\d\d)`),
  form('dmy', `${NTH}${GAP}${MONTH}${GAP}${YEAR}`),
  form('mdy', `${MONTH}${GAP}${NTH}${GAP}${YEAR}`),
  form('ymd', `${YEAR}${GAP}${MONTH}${GAP}${NTH}`),
  [pattern(`${SMALL}(?:[-_/]|\\. ?)${SMALL}(?:[-_/]|\\. ?)${YEAR}`), eitherWay],
]

/** Two digits are a year only where a date is expected: elsewhere 1.2.10 is a version. */
const FIELD_FORMS: Form[] = [
  ...FORMS,
  form('dmy', String.raw`${SMALL}[- ]${MONTH}[- ](\d\d)(?!:)`),
  [pattern(String.raw`${SMALL}[/.]${SMALL}[/.](\d\d)`), eitherWay],
]

/** Settles a date that could go either way, if only one of its readings passes the test. */
export function narrowed(date: WrittenDate, fits: (day: Day) => boolean): WrittenDate {
  if (date.day !== undefined) return date
  const [order, other] = DATE_ORDERS.filter((each) => fits(date.either[each]))
  return order && !other ? { text: date.text, day: date.either[order], shows: order } : date
}

export const WEEKDAY =
  /\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b\.?|(?:星期|周|礼拜)[一二三四五六日天]/i

function byWeekday(date: WrittenDate, text: string): WrittenDate {
  const name = date.day === undefined && WEEKDAY.exec(text)?.[0].slice(0, 3).toLowerCase()
  return name ? narrowed(date, (day) => WEEKDAY_NAMES[weekday(day)]?.slice(0, 3).toLowerCase() === name) : date
}

function firstDate(text: string, forms: Form[]): WrittenDate | undefined {
  if (text.length > 1000 || !/\d\d/.test(text)) return undefined
  for (const [each, read] of forms) {
    each.lastIndex = 0
    for (let match = each.exec(text); match; match = each.exec(text)) {
      const date = read(match)
      if (date) return byWeekday(date, text)
    }
  }
  return undefined
}

/** The first date in a name or a line, from 1900 to 2099. */
export const findDate = (text: string): WrittenDate | undefined => firstDate(text, FORMS)

/** The same in a cell or a timestamp, where the year may be short. */
export const dateField = (text: string): WrittenDate | undefined => firstDate(text, FIELD_FORMS)

const TIME =
  /^(?:(上午|午前|오전)|(下午|午後|오후))?(\d\d?)[:.h：时時시](\d\d)(?:[:.分분]([0-5]\d)(?:\.\d+|[秒초])?|[分분])?(?:([ap])\.?m\.?|uhr)?$/i

/** `HH:MM`, with `:SS` unless they are zero, from `13:52`, `6:50 pm`, `12:05:30 AM` or `下午 10时05分`. */
export function readTime(text: string): string | undefined {
  const [, morning, afternoon, hour, minute, second = '00', half] = TIME.exec(text.replace(/\s/g, '')) ?? []
  const letter = half ?? (morning ? 'a' : afternoon ? 'p' : '')
  const time = parseTime(`${Number(hour) === 0 && letter ? 12 : hour}:${minute}${letter && `${letter}m`}`)
  return time && second !== '00' ? `${time}:${second}` : time
}

/** The time that stands beside a date, as in `Sun 09.06.2013 at 15:39`. A zone after it changes no wall clock. */
export const timeBeside = (date: WrittenDate, text: string): string | undefined =>
  readTime(
    text
      .replace(date.text, ' ')
      .replace(WEEKDAY, '')
      .replace(/^[\s,_T-]+(?:at )?/i, '')
      .replace(/(?<=[\dm]) ?[+-]\d\d:?\d\d$/i, '')
      .replace(/(?<=[\dmM]) (?:UTC|[A-Z]{2,4}T)$/, ''),
  )
