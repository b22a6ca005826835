/** The time that a question asks about: "in March 2024", "last spring", "两周前". */
import { addDays, type Day, dayNumber, isDay, MONTH_NAMES, mondayOf } from '../../core/days.ts'
import { termsIn } from './terms.ts'

export interface Period {
  from: Day
  to: Day
  /** No year was named, so the same days of earlier years count too, for less. */
  yearly?: boolean
}

type Groups = (string | undefined)[]
type Reader = (groups: Groups, today: Day, southern: boolean) => Period | undefined

const yearOf = (day: Day) => Number(day.slice(0, 4))
const monthOf = (day: Day) => Number(day.slice(5, 7))
/** Months and days past the end roll over. */
const dayAt = (year: number, month: number, day: number) =>
  new Date(Date.UTC(year, month - 1, day)).toISOString().slice(0, 10)
const months = (year: number, first: number, count: number) => ({
  from: dayAt(year, first, 1),
  to: dayAt(year, first + count, 0),
})

function ago(today: Day, count: number, unit: string): Period {
  if (unit === 'year') return months(yearOf(today) - count, 1, 12)
  if (unit === 'month') return months(yearOf(today), monthOf(today) - count, 1)
  if (unit === 'day') return { from: addDays(today, -count), to: addDays(today, -count) }
  const monday = addDays(mondayOf(today), -7 * count)
  return { from: unit === 'weekend' ? addDays(monday, 5) : monday, to: addDays(monday, 6) }
}

/** A day or a month; without a year, the latest that has begun. */
function dated(today: Day, year: number | undefined, month: number, day?: string): Period | undefined {
  const within = (of: number) => {
    const date = `${of}-${String(month).padStart(2, '0')}-${(day ?? '1').padStart(2, '0')}`
    return isDay(date) ? (day ? { from: date, to: date } : months(of, month, 1)) : undefined
  }
  if (year) return within(year)
  const thisYear = within(yearOf(today))
  const latest = thisYear && thisYear.from <= today ? thisYear : within(yearOf(today) - 1)
  return latest && { ...latest, yearly: true }
}

const SEASONS = ['spring|春', 'summer|夏', 'autumn|fall|秋', 'winter|冬'].map((names) => new RegExp(names))
function season(today: Day, southern: boolean, name: string, year?: number, which?: string): Period {
  const first = ((SEASONS.findIndex((names) => names.test(name)) + (southern ? 2 : 0)) % 4) * 3 + 3
  if (year) return months(year, first, 3)
  const candidates = [0, 1, 2].map((back) => months(yearOf(today) - back, first, 3))
  const latest = candidates.find(({ from, to }) => (which === 'last' ? to < today : from <= today))
  return { ...(latest ?? months(yearOf(today), first, 3)), yearly: !which }
}

const MONTH = `(${MONTH_NAMES.map((name) => `${name.slice(0, 3)}(?:${name.slice(3)})?`).join('|')}|sept)\\b\\.?`
const monthNamed = (name = '') => MONTH_NAMES.findIndex((each) => each.toLowerCase().startsWith(name.slice(0, 3))) + 1
const DAY = '(\\d\\d?)(?:st|nd|rd|th)?\\b'
const YEAR = '((?:19|20|21)\\d\\d|(?:last|this) year|[前去昨今]年)'
const YEARS_BACK: Record<string, number> = { l: 1, t: 0, 前: 2, 去: 1, 昨: 1, 今: 0 }
const yearNamed = (today: Day, name?: string) =>
  name === undefined ? undefined : Number(name) || yearOf(today) - (YEARS_BACK[name.charAt(0)] ?? 0)
const OF_YEAR = `(?:(?:,| of)? ?${YEAR})?`

const COUNTS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ')
const DIGITS = [...'一二三四五六七八九十', '十一', '十二']
const COUNT = `(\\d{1,3}|an?|${COUNTS.join('|')}|十[一二]|[一二两三四五六七八九十])`
const countOf = (word = '') =>
  Number(word) || Math.max(COUNTS.indexOf(word), DIGITS.indexOf(word.replace('两', '二')), 0) + 1
const unitOf = (word = '') =>
  /年/.test(word)
    ? 'year'
    : /月/.test(word)
      ? 'month'
      : /[周週期]/.test(word)
        ? 'week'
        : /[天日]/.test(word)
          ? 'day'
          : word

/** The most exact spelling comes first. */
const READERS: [string, Reader][] = [
  ['\\b(\\d{4})[-/](\\d\\d?)(?:[-/](\\d\\d?))?\\b', ([y, m, d], today) => dated(today, Number(y), Number(m), d)],
  [
    `(?:${YEAR}年? ?的?)?${COUNT} ?月份?(?: ?(\\d\\d?) ?[日号])?`,
    ([y, m, d], today) => dated(today, yearNamed(today, y), countOf(m), d),
  ],
  [`\\b${DAY}(?: of)? ${MONTH}${OF_YEAR}`, ([d, m, y], today) => dated(today, yearNamed(today, y), monthNamed(m), d)],
  [`\\b${MONTH} ${DAY}${OF_YEAR}`, ([m, d, y], today) => dated(today, yearNamed(today, y), monthNamed(m), d)],
  [`\\b${MONTH}(?:,| of)? ${YEAR}`, ([m, y], today) => dated(today, yearNamed(today, y), monthNamed(m))],
  [`\\blast ${MONTH}`, ([m], today) => dated(dayAt(yearOf(today), monthOf(today), 0), undefined, monthNamed(m))],
  // Alone, "may", "march" and "April" are as likely a verb or a name.
  [
    `\\b(?:in|during|this|around|early|late|mid|(?:end|start|beginning|week) of)[ -]${MONTH}`,
    ([m], today) => dated(today, undefined, monthNamed(m)),
  ],
  [
    `\\b(?:(last|this)|in|during|the) (spring|summer|autumn|fall|winter)\\b${OF_YEAR}`,
    ([which, name = '', y], today, southern) => season(today, southern, name, yearNamed(today, y), which),
  ],
  [
    `${YEAR}年?[的の]?([春夏秋冬])[天季]?`,
    ([y, name = ''], today, southern) => season(today, southern, name, yearNamed(today, y)),
  ],
  [`\\b${COUNT} (day|week|month|year)s? ago\\b`, ([n, unit = ''], today) => ago(today, countOf(n), unit)],
  [`${COUNT}(天|日|周|週間|个?星期|[个ヶか]月|年)前`, ([n, unit], today) => ago(today, countOf(n), unitOf(unit))],
  [
    `\\b(?:last|past) ${COUNT} (day|week|month|year)s\\b`,
    ([n, unit = ''], today) => ({ from: ago(today, countOf(n), unit).from, to: today }),
  ],
  ['\\b(last|this) (weekend|week|month|year)\\b', ([which, unit = ''], today) => ago(today, +(which === 'last'), unit)],
  [
    '(?:([上先昨去])|[这本今])个?(周|週|星期|月|天|日|年)',
    ([before, unit], today) => ago(today, before ? 1 : 0, unitOf(unit)),
  ],
  ['\\b(yester|to)day\\b', ([which], today) => ago(today, +(which === 'yester'), 'day')],
  [`(?<![\\d.])${YEAR}(?!\\d)年?`, ([y], today) => months(yearNamed(today, y) ?? 0, 1, 12)],
]

/** Whatever a reader takes has one of these, so that most questions compile no pattern. */
const TIME_WORD =
  /[\d\u3040-\u9fff]|\b(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec|spring|summer|autumn|fall|winter|week|month|year)|day/

const SOUTHERN_ZONES =
  /^(Australia|Antarctica|Pacific\/Auckland|Africa\/Johannesburg|America\/(Argentina|Sao_Paulo|Santiago|Montevideo))/

/** These name no period: "when did I last…" asks for the newest match, and "lately" leans to newer ones. */
const RECENCY = [
  ['last', /\b(?:most recent(?:ly)?|latest|last time|(?<=\b(?:i|we|you|he|she|they) )last)\b|最近一次|上一?次|最後/],
  ['lately', /\b(?:recent(?:ly)?|lately)\b|最近/],
] as const
export type Recency = (typeof RECENCY)[number][0]

/** "Anxious again" is a time that I felt anxious, so these need not be in the last one. */
const LIGHT_VERB = /\b(?:feel|felt|get|got|go|went)\b|感到|感觉|觉得/

function recencyIn(text: string): { recency?: Recency; rest: string } {
  const [recency, words] = RECENCY.find(([, pattern]) => pattern.test(text)) ?? []
  const rest = words ? text.replace(words, ' ') : text
  const subject = recency === 'last' ? rest.replace(LIGHT_VERB, ' ') : rest
  return { recency, rest: subject !== rest && termsIn(subject).length > 0 ? subject : rest }
}

/** The period that a question names, if any, the `year` as it gives it in digits, and the question without those words. */
export function periodIn(
  question: string,
  today: Day,
  timezone: string,
): { period?: Period; year?: string; recency?: Recency; rest: string } {
  const text = question.toLowerCase().replace(/\s+/g, ' ')
  for (const [source, read] of TIME_WORD.test(text) ? READERS : []) {
    const match = new RegExp(source, 'i').exec(text)
    const period = match && read(match.slice(1), today, SOUTHERN_ZONES.test(timezone))
    if (period) return { period, year: /\d{4}/.exec(match[0])?.[0], ...recencyIn(text.replace(match[0], ' ')) }
  }
  return recencyIn(text)
}

/** People write about a day for some days after it, and plan it for a shorter time before. */
const FADE_DAYS = { before: 2, after: 8 }
const EARLIER_YEAR = 0.5

/** 1 inside the period, fading to 0 outside it. */
export function nearness({ from, to, yearly }: Period, day: Day): number {
  const [early, late] = [dayNumber(from) - dayNumber(day), dayNumber(day) - dayNumber(to)]
  const near = early > 0 ? Math.exp(-early / FADE_DAYS.before) : Math.exp(-Math.max(0, late) / FADE_DAYS.after)
  const [date, first, last] = [day.slice(5), from.slice(5), to.slice(5)]
  const sameDays = first <= last ? date >= first && date <= last : date >= first || date <= last
  return Math.max(near, yearly && sameDays ? EARLIER_YEAR : 0)
}
