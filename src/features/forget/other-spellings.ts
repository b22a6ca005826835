/** A search ignores accents, and erasing does not. So that no passage seems gone for want of one, this finds it. */
import type { Day } from '../../core/days.ts'
import type { Journal } from '../../journal/journal.ts'
import { writingDays, writingOf } from '../ratings/writing.ts'
import { foldForSearch, offsetsOf, spansOf } from '../search/folding.ts'
import { lettersOf } from './letters.ts'

/** The latest one. */
export function otherSpelling(folder: Journal, passage: string): { date: Day; text: string } | undefined {
  const words = foldForSearch(passage).match(/[\p{L}\p{N}\p{M}]+/gu)
  if (!words) return undefined
  const pattern = new RegExp(words.join('[^\\p{L}\\p{N}]*'), 'gu')
  const offsetsIn = (folded: string) => offsetsOf(pattern, folded)
  for (const date of writingDays(folder).reverse()) {
    const written = writingOf(folder, date)?.bytes.toString() ?? ''
    if (offsetsIn(foldForSearch(written)).length === 0) continue
    for (const span of spansOf(written, offsetsIn)) {
      const text = written.slice(...span)
      if (lettersOf(text) !== lettersOf(passage)) return { date, text }
    }
  }
  return undefined
}
