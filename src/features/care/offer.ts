/** What a command that stores the person's words adds to its result. */
import { EtraceError } from '../../core/errors.ts'
import type { Journal } from '../../journal/journal.ts'
import { speaksOfHarm } from './phrases.ts'
import { careText } from './text.ts'

/** The text, unless the person has turned it off. */
const offeredCare = ({ settings }: Journal): { care?: string } =>
  settings.care.enabled ? { care: careText(settings) } : {}

/** `care`, the first time in a day that something calls for it. */
export function careOnceADay(folder: Journal): { care?: string } {
  if (!folder.settings.care.enabled) return {}
  let isFirst = false
  // Only the cache remembers it: a log would be a record of private words, and would be synced.
  folder.whole.memo('shown', folder.clock.today, () => {
    isFirst = true
    return true
  })
  return isFirst ? offeredCare(folder) : {}
}

/** Pass the words as they were typed, private or not. */
export const careFor = (folder: Journal, ...texts: (string | undefined)[]): { care?: string } =>
  texts.some((text) => text && speaksOfHarm(text)) ? careOnceADay(folder) : {}

/** Runs what may refuse the words. Someone who typed such a line gets more than a usage error. */
export function refusingWithCare<T>(folder: Journal, texts: (string | undefined)[], read: () => T): T {
  try {
    return read()
  } catch (error) {
    const { care } = texts.some((text) => text && speaksOfHarm(text)) ? offeredCare(folder) : {}
    if (!care || !(error instanceof EtraceError)) throw error
    throw new EtraceError(error.code, error.problems, `${error.hint ?? ''}\n\n${care}`.trim())
  }
}
