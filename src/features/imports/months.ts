/** The names of months, in the languages that diary apps are commonly set to. */
import { MONTH_NAMES } from '../../core/days.ts'

const LOCALES = 'de fr es it pt nl sv da nb fi pl cs sk hu ro tr ru uk el id ca'.split(' ')

const plain = (word: string) => word.toLowerCase().replaceAll('.', '')

const ENGLISH = new Map<string, number>([
  ...MONTH_NAMES.flatMap((name, at) => [name, name.slice(0, 3)].map((word) => [plain(word), at + 1] as const)),
  ['sept', 9],
])

/** A name that two languages give to different months maps to undefined. */
function translatedNames(): Map<string, number | undefined> {
  const names = new Map<string, number | undefined>()
  for (const locale of LOCALES) {
    for (const style of ['long', 'short'] as const) {
      // With a day beside it, a month takes the case that it has in a date.
      const format = new Intl.DateTimeFormat(locale, { day: 'numeric', month: style, timeZone: 'UTC' })
      for (let month = 1; month <= 12; month++) {
        const parts = format.formatToParts(Date.UTC(2001, month - 1, 1))
        const name = plain(parts.find((part) => part.type === 'month')?.value ?? '')
        names.set(name, names.has(name) && names.get(name) !== month ? undefined : month)
      }
    }
  }
  return names
}

let translated: Map<string, number | undefined> | undefined

/** 1 to 12 for `March`, `mar.` or `marzo`. Intl is slow to load, so English does without it. */
export function monthNumber(word: string): number | undefined {
  const name = plain(word)
  if (ENGLISH.has(name)) return ENGLISH.get(name)
  translated ??= translatedNames()
  return translated.get(name)
}
