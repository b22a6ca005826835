/** The lines that open a day in a diary that is kept in one file. */
import { type Day, daysBetween } from '../../core/days.ts'
import { markdownOf } from '../../document/markdown.ts'
import { findDate, readTime, timeBeside, WEEKDAY, type WrittenDate } from '../../features/imports/dates.ts'

export interface DateLine {
  start: number
  /** Where the day's words begin, which may be on this line. */
  end: number
  date: WrittenDate
  time?: string
  title?: string
  /**
   * `plain` is a date alone, or a heading that opens with one; `mention` is any other heading. The rest have words after
   * the date: `set off` by a dash or colon, as a `sentence` of their own, or `run on` in lower case.
   */
  form: 'plain' | 'mention' | 'set off' | 'sentence' | 'run on'
}

const EDGES = /^[\s\-–—:：,，、.()（）|[\]]+|[\s\-–—:：,，、(（|[]+$/g
const ONLY_WEEKDAY = new RegExp(`^(?:${WEEKDAY.source})?[)）\\]]?$`, 'i')
/** `2024-03-01 Sunny` has always opened a day, as a word that starts like a weekday. */
const LIKE_A_WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?$/i
const BULLET = /^[-*+] /
const BEFORE_DATE = new RegExp(`^(?:[-*+] +)?[*_[]{0,2}(?:(?:${WEEKDAY.source}),? +)?$`, 'i')
const DAY_NAME = String.raw`,? +(?:\((?:${WEEKDAY.source})\)|(?:${WEEKDAY.source})(?=[*_]* ?[-–—:：|]| \d))`
const AFTER_DATE = new RegExp(
  String.raw`^(?:${DAY_NAME})?(?:,? +(?<time>\d\d?:\d\d(?: ?[ap]m)?)(?![\d-]))?[*_\]]{0,2}(?:(?<mark> *[-–—]+ +| *[–—:：|][*_]{0,2} *|\t+)|[.,]? +)(?=\S)`,
  'i',
)
const MAKES_IT_THE_SUBJECT = /^(?:is|was|will|would|has|marks|marked|and|to|until|through)\b/
/** With no date line after it to vouch for it, a doubtful one must follow the last this closely. */
const NEAR_DAYS = 7

type Reading = Omit<DateLine, 'start' | 'end'> & { wordsAt?: number }

function wholeLine(line: string): Reading | undefined {
  const unmarked = line.replace(/^[#*_>\s]+|[#*_>\s]+$/g, '')
  const date = findDate(unmarked)
  if (!date) return undefined
  const rest = unmarked.replace(date.text, ' ').replace(EDGES, '')
  const time = timeBeside(date, unmarked)
  if (time || ONLY_WEEKDAY.test(rest)) return { date, time, form: 'plain' }
  const leads = unmarked.startsWith(date.text)
  const isHeading = /^(?:#|\*\*|__)/.test(line) && (rest.length <= 40 || (/^#+ /.test(line) && leads))
  if (!isHeading && !LIKE_A_WEEKDAY.test(rest)) return undefined
  return { date, title: rest.replace(/^(?:\*\*|__)[\s:-]*/, ''), form: leads || !isHeading ? 'plain' : 'mention' }
}

function dateThenWords(line: string): Reading | undefined {
  const date = findDate(line.slice(0, 40))
  const at = date ? line.indexOf(date.text) : -1
  if (!date || !BEFORE_DATE.test(line.slice(0, at))) return undefined
  const gap = AFTER_DATE.exec(line.slice(at + date.text.length, at + 100))
  if (!gap) return undefined
  const wordsAt = at + date.text.length + gap[0].length
  const time = readTime(gap.groups?.time ?? '')
  const form = gap.groups?.mark ? 'set off' : /^[\p{Ll}是]/u.test(line.charAt(wordsAt)) ? 'run on' : 'sentence'
  return { date, time, form, wordsAt }
}

function candidates(text: string): DateLine[] {
  // An indented diary is no code, so only fences count.
  const fenced = (/```|~~~/.test(text) ? markdownOf(text).spans : []).filter(
    ({ kind, from }) => kind === 'code' && /^(?:```|~~~)/.test(text.slice(from, from + 3)),
  )
  const found: DateLine[] = []
  for (const { 0: whole, index: start } of text.matchAll(/[^\n]+/g)) {
    if (!/(?:19|20)\d\d/.test(whole.slice(0, 200))) continue
    if (fenced.some(({ from, to }) => from < start && start < to)) continue
    const line = whole.trim()
    const read = (line.length <= 200 && wholeLine(line)) || dateThenWords(whole)
    if (read) found.push({ ...read, start, end: start + (read.wordsAt ?? whole.length) })
  }
  return found
}

const daysOf = ({ date }: DateLine): Day[] => (date.day === undefined ? Object.values(date.either) : [date.day])

/** Whether a line's date goes on with the run of days around it, forwards or backwards. */
function isInOrder(line: DateLine, before: DateLine, after: DateLine | undefined, forwards: boolean, reach: number) {
  const steps = (from: DateLine, to: DateLine) =>
    daysOf(from).flatMap((a) => daysOf(to).map((b) => daysBetween(a, b) * (forwards ? 1 : -1)))
  const follows = steps(before, line).some((step) => step > 0 && (after !== undefined || step <= reach))
  return follows && (!after || steps(line, after).some((step) => step >= 0))
}

export function dateLines(text: string): DateLine[] {
  const all = candidates(text)
  const [first] = all
  if (!first) return []
  const hasWords = ({ form }: DateLine) => form !== 'plain' && form !== 'mention'
  const runsOn = (line: DateLine) =>
    line.form === 'run on' && (first.form !== 'run on' || MAKES_IT_THE_SUBJECT.test(text.slice(line.end, line.end + 9)))
  const isListed = ({ start }: DateLine) => BULLET.test(text.slice(start, start + 2))
  const above = text.slice(0, first.start).match(/^[^#\n].*/gm) ?? []
  const opensFile = hasWords(first) && !runsOn(first) && above.length <= 2 && !/[.:：。]\s*$/.test(above.at(-1) ?? '')
  const count = (form: DateLine['form']) => all.filter((line) => line.form === form).length
  const isLineADay = opensFile && count('plain') < all.filter(hasWords).length
  const mentionsOpen = !isLineADay && count('mention') >= count('plain')

  const isSure = (line: DateLine) =>
    hasWords(line)
      ? (opensFile && line === first) || (isLineADay && !runsOn(line) && isListed(line) === isListed(first))
      : line.form === 'plain' || mentionsOpen
  const sure = all.filter(isSure)
  const [start = '', end = ''] = [sure[0], sure.at(-1)].map((line) => line && daysOf(line)[0])
  const opening: DateLine[] = []
  let passed = 0
  for (const line of all) {
    const before = opening.at(-1)
    if (line === sure[passed]) passed += 1
    else {
      const mayOpen = isLineADay ? isListed(line) === isListed(first) : line.form !== 'run on' && !isListed(line)
      const standsApart = line.form === 'set off' && text.startsWith('\n\n', line.start - 2)
      const reach = standsApart ? 366 : line.form === 'run on' ? 1 : NEAR_DAYS
      if (!before || !mayOpen || !isInOrder(line, before, sure[passed], start <= end, reach)) continue
    }
    opening.push(line)
  }
  return opening
}
