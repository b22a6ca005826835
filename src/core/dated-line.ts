/** The habit of jrnl: `yesterday: dinner at home`, `monday at 9pm: a film`. */
import { dateWords } from './date-words.ts'
import { isDay } from './days.ts'
import { parseTime } from './fields.ts'

const OPENING = /^(.{3,40}?)(?:,? (?:at )?(\d\d?:\d\d(?: ?[ap]m)?|\d\d? ?[ap]m))?:\s+(?=\S)/i

export function datedLine(line: string): { date: string; at?: string; text: string } | undefined {
  const [opening, date = '', time] = OPENING.exec(line) ?? []
  // "Sun: all day" is about the weather, and "tomorrow: buy milk" is a plan made today.
  const isDate = isDay(date) || (dateWords(date) && !/^(tomorrow|[a-z]{3,4}\.?)$/i.test(date))
  const at = time && parseTime(time)
  return opening && isDate && (at || !time) ? { date, at, text: line.slice(opening.length) } : undefined
}
