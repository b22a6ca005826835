/** The lines that open a day in a diary that is kept in one file. */
import { findDate, timeBeside, WEEKDAY, type WrittenDate } from '../../features/imports/dates.ts'

export interface DateLine {
  start: number
  end: number
  date: WrittenDate
  time?: string
  title?: string
}

const EDGES = /^[\s\-–—:：,，、.()（）|[\]]+|[\s\-–—:：,，、(（|[]+$/g
const ONLY_WEEKDAY = new RegExp(`^(?:${WEEKDAY.source})?[)）\\]]?$`, 'i')
/** `2024-03-01 Sunny` has always opened a day, as a word that starts like a weekday. */
const LIKE_A_WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?$/i

function readDateLine(line: string): Omit<DateLine, 'start' | 'end'> | undefined {
  const bare = line.replace(/^[#*_>\s]+|[#*_>\s]+$/g, '')
  const date = findDate(bare)
  if (!date) return undefined
  const rest = bare.replace(date.text, ' ').replace(EDGES, '')
  const time = timeBeside(date, bare)
  if (time || ONLY_WEEKDAY.test(rest)) return { date, time }
  const isHeading =
    /^(?:#|\*\*|__)/.test(line) && (rest.length <= 40 || (/^#+ /.test(line) && bare.startsWith(date.text)))
  return isHeading || LIKE_A_WEEKDAY.test(rest) ? { date, title: rest.replace(/^(?:\*\*|__)[\s:-]*/, '') } : undefined
}

export function dateLines(text: string): DateLine[] {
  const found: DateLine[] = []
  let inCode = false
  for (const { 0: whole, index } of text.matchAll(/[^\n]+/g)) {
    const line = whole.trim()
    if (/^(?:```[^`]*$|~~~)/.test(line)) inCode = !inCode
    if (inCode || line.length > 200 || !/(?:19|20)\d\d/.test(line)) continue
    const read = readDateLine(line)
    if (read) found.push({ start: index, end: index + whole.length, ...read })
  }
  return found
}
