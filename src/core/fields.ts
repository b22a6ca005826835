/** The zod fields that inputs share. Their messages follow `field: `. */
import * as z from 'zod'
import { parseTimestamp } from './clock.ts'
import { dateProblem, dateWords, dueWords } from './date-words.ts'
import { isDay, parseDay } from './days.ts'

/** Text with something other than white space in it, kept untrimmed. */
export const Text = z.string().refine((text) => text.trim() !== '', 'must not be blank')

/** A string that `read` puts into its one stored spelling, or refuses with `expected`. */
export const spelled = (read: (text: string) => string | undefined, expected: string | ((text: string) => string)) =>
  z
    .string()
    .overwrite((text) => read(text) ?? text)
    .refine((text) => read(text) !== undefined, {
      error: ({ input }) =>
        typeof expected === 'string' ? `must be ${expected}, got ${JSON.stringify(input)}` : expected(String(input)),
    })

export const IsoDate = spelled(parseDay, 'a real date as YYYY-MM-DD').describe('A date, YYYY-MM-DD')

/** Pass it to `clock.day()`. */
export const DateArgument = spelled(
  (text) => parseDay(text) ?? (dateWords(text) && text.trim().toLowerCase()),
  dateProblem,
).describe('YYYY-MM-DD, today, yesterday, monday, "3 days ago" or "march 2"')

/** Pass it to `dueWords`. */
export const DueArgument = spelled((text) => parseDay(text) ?? (dueWords(text) && text.trim()), dateProblem)

/** `HH:MM` from `9:05`, `09:05`, `9:05 pm` or `9pm`. */
export function parseTime(text: string): string | undefined {
  const match = /^(\d\d?)(?:[:：]([0-5]\d))?\s?(?:([ap])\.?m\.?)?$/i.exec(text.trim())
  if (!match || !(match[2] ?? match[3])) return undefined
  const typed = Number(match[1])
  if (match[3] ? typed < 1 || typed > 12 : typed > 23) return undefined
  const hour = match[3] ? (typed % 12) + (match[3].toLowerCase() === 'p' ? 12 : 0) : typed
  return `${String(hour).padStart(2, '0')}:${match[2] ?? '00'}`
}

export const ClockTime = spelled(parseTime, 'a time as HH:MM, 00:00 to 23:59').describe('A time of day, HH:MM')

export const Timestamp = spelled(parseTimestamp, 'an ISO date and time with an offset, like 2026-03-02T20:31:00+01:00')

export const within = (min: number, max: number) => {
  const error = (issue: { input?: unknown }) => `must be within ${min}-${max}, got ${issue.input}`
  return z.number().min(min, { error }).max(max, { error })
}

/** The window of every `list` command. */
export const listWindow = {
  from: DateArgument.optional().describe('First day'),
  to: DateArgument.optional().describe('Last day'),
  limit: z.int().min(1).optional().describe('Keep only the newest so many'),
}

/** Fields of stored records, which are checked but never respelled. */
export const StoredDay = z.string().refine(isDay)
export const StoredTimestamp = z.string().refine((text) => /^\d{4}-/.test(text) && !Number.isNaN(Date.parse(text)))

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/**
 * A rule across an object's fields, for `.check()`. It runs even when some fields are bad, so that every problem is
 * reported at once; that is why it sees them as unknown.
 */
export const acrossFields = (
  rule: (value: Record<string, unknown>, report: (path: PropertyKey | PropertyKey[], message: string) => void) => void,
) =>
  z.superRefine<unknown>(
    (value, context) => {
      if (!isObject(value)) return
      rule(value, (path, message) => context.addIssue({ code: 'custom', path: [path].flat(), message }))
    },
    { when: () => true },
  )
