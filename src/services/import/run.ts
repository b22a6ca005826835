/** Reads everything first, so that whatever refuses the import does so before anything is written. */

import { existsSync, readFileSync, statSync } from 'node:fs'
import { createHarvest } from '../../adapters/importers/harvest.ts'
import { readPaths } from '../../adapters/importers/read.ts'
import type { ZipTree } from '../../adapters/importers/zip.ts'
import { LAST_DAY } from '../../core/days.ts'
import { EtraceError } from '../../core/errors.ts'
import type { DateOrder } from '../../features/imports/dates.ts'
import { type Skip, tooLate } from '../../features/imports/entry.ts'
import { parseMoods } from '../../features/imports/moods.ts'
import { trackerSettings } from '../../features/trackers/aliases.ts'
import type { Language } from '../../journal/settings.ts'
import { mayHold } from '../../store/process.ts'
import { resolvePath } from '../../store/settings/locate.ts'
import type { Context } from '../context.ts'
import { passphraseOf } from '../export/passphrase.ts'
import { bringIn } from './bring-in.ts'
import { ensureJournal, readingClock } from './journal.ts'

interface Options {
  date?: string
  mtime?: boolean
  encoding?: string
  identity?: string
  date_order?: DateOrder
  date_column?: string
  column?: string[]
  mood?: string[]
  language?: Language
}

const CAUSES_SHOWN = 20

function nothingRead(skipped: Skip[]): EtraceError {
  const problems = skipped.slice(0, CAUSES_SHOWN).map(({ path, reason }) => `paths: ${path}: ${reason}`)
  if (skipped.length > CAUSES_SHOWN) problems.push(`paths: and ${skipped.length - CAUSES_SHOWN} more`)
  const none = 'paths: no file of a diary is there; "etrace docs read import-export" lists the formats'
  return new EtraceError('invalid_input', problems.length > 0 ? problems : none, 'nothing was imported')
}

/** `HEADER=name`, or a heading alone. */
function askedColumn(text: string) {
  const at = text.lastIndexOf('=')
  return at < 0 ? { heading: text } : { heading: text.slice(0, at), name: text.slice(at + 1).trim() || undefined }
}

function identitiesIn(context: Context, file: string): string {
  const path = resolvePath(file, context.cwd, context.env)
  // The name is not quoted, since it may be the key itself.
  if (!existsSync(path) || statSync(path).isDirectory())
    throw new EtraceError('invalid_input', 'identity: no such file', 'give the file that age-keygen wrote')
  return readFileSync(path, 'utf8')
}

export async function runImport(context: Context, paths: string[], options: Options) {
  mayHold()
  const clock = readingClock(context)
  const { mtime, encoding, identity } = options
  const keys = { passphrase: passphraseOf(context), identities: identity && identitiesIn(context, identity) }
  const harvest = createHarvest({
    ...{ clock, date: options.date && clock.day(options.date), mtime, encoding, keys },
    ...{ dateOrder: options.date_order, dateColumn: options.date_column, columns: options.column?.map(askedColumn) },
    perDay: (name) => (context.configPath ? trackerSettings(context.settings.trackers).of(name).per_day : undefined),
  })
  const zips: ZipTree[] = []
  try {
    await readPaths(paths, harvest, zips, context.progress)
    const unsettled = harvest.settle(options.date_order)
    const others = harvest.archives.length + harvest.measured.counts.values
    if (unsettled.length > 0 && harvest.dated.entries + others === 0) {
      const problems = unsettled.slice(0, 5).map(({ path, reason }) => `date_order: in ${path}, ${reason}`)
      throw new EtraceError('invalid_input', problems, 'nothing was imported; dmy puts the day first, mdy the month')
    }
    const today = clock.localAt(clock.now).date
    if (others === 0 && (harvest.dated.first ?? LAST_DAY) > today) {
      const later = [...harvest.takeDays()].flatMap(([, entries]) => entries.map((entry) => tooLate(entry, today)))
      const unread = harvest.measured.unread.map(({ path, line, text, reason }) => ({
        path: line ? `${path} (line ${line})` : path,
        reason: `${text}: ${reason}`,
      }))
      throw nothingRead([...harvest.skipped, ...unread, ...later])
    }
    const journal = ensureJournal(context, options.language, harvest.archives[0])
    const moods = new Map(options.mood?.flatMap((text) => parseMoods(text) ?? []))
    return { ...(await bringIn(context, harvest, unsettled, moods)), ...journal }
  } finally {
    for (const zip of zips) zip.close()
  }
}
