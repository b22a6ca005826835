/** Reads everything first, so that whatever refuses the import does so before anything is written. */

import { keepHeapSmall } from '../../adapters/heap.ts'
import { createHarvest } from '../../adapters/importers/harvest.ts'
import { readPaths } from '../../adapters/importers/read.ts'
import type { ZipTree } from '../../adapters/importers/zip.ts'
import { EtraceError } from '../../core/errors.ts'
import type { DateOrder } from '../../features/imports/dates.ts'
import { parseMoods } from '../../features/imports/moods.ts'
import { settleDates } from '../../features/imports/order.ts'
import type { Language } from '../../journal/settings.ts'
import type { Context } from '../context.ts'
import { bringIn } from './bring-in.ts'
import { ensureJournal, readingClock } from './journal.ts'

interface Options {
  date?: string
  mtime?: boolean
  date_order?: DateOrder
  mood?: string[]
  language?: Language
}

export async function runImport(context: Context, paths: string[], options: Options) {
  keepHeapSmall()
  const clock = readingClock(context)
  const harvest = createHarvest({ clock, date: options.date && clock.day(options.date), mtime: options.mtime })
  const zips: ZipTree[] = []
  try {
    await readPaths(paths, harvest, zips, context.progress)
    const { entries, unsettled } = settleDates(harvest.drafts.splice(0), options.date_order)
    if (unsettled.length > 0 && entries.length + harvest.archives.length === 0) {
      const problems = unsettled.slice(0, 5).map(({ path, reason }) => `date_order: in ${path}, ${reason}`)
      throw new EtraceError('invalid_input', problems, 'nothing was imported; dmy puts the day first, mdy the month')
    }
    const journal = ensureJournal(context, options.language, harvest.archives[0])
    const moods = new Map(options.mood?.flatMap((text) => parseMoods(text) ?? []))
    return { ...(await bringIn(context, harvest, entries, unsettled, moods)), ...journal }
  } finally {
    for (const zip of zips) zip.close()
  }
}
