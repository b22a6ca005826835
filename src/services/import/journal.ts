/** The journal that an import goes into, which it makes if there is none yet. */
import { existsSync, realpathSync } from 'node:fs'
import { join, sep } from 'node:path'
import { textIn } from '../../adapters/importers/fields.ts'
import type { Archive } from '../../adapters/importers/harvest.ts'
import { type Clock, createClock } from '../../core/clock.ts'
import { refuseIfAny } from '../../core/errors.ts'
import { DEFAULT_NOTE_PATH } from '../../journal/paths.ts'
import { LANGUAGES, type Language } from '../../journal/settings.ts'
import { defaultFolder, resolvePath } from '../../store/settings/locate.ts'
import { knownZone, machineZone, offsetIn } from '../../store/settings/zone.ts'
import type { Context } from '../context.ts'
import { createJournal } from '../init/create.ts'

const isWithin = (inner: string, outer: string) => join(inner, sep).startsWith(join(outer, sep))
const real = (path: string) => (existsSync(path) ? realpathSync(path) : path)

/** The absolute paths, if each exists and lies apart from the journal. */
export function checkedPaths(context: Context, paths: string[]): string[] {
  const root = real(context.configPath ? context.settings.data_dir : defaultFolder(context.env))
  const absolute = (path: string) => resolvePath(path, context.cwd, context.env)
  refuseIfAny(
    paths.flatMap((path) => {
      if (!existsSync(absolute(path))) return `paths: ${path} does not exist`
      if (isWithin(real(absolute(path)), root)) return `paths: ${path} is in the journal folder; move it out first`
      return isWithin(root, real(absolute(path))) ? `paths: ${path} holds the journal folder; name only the diary` : []
    }),
  )
  return [...new Set(paths.map(absolute))]
}

/** Exports are read before a journal is made, so that one which is refused leaves none behind. */
export const readingClock = (context: Context): Clock =>
  context.configPath ? context.clock : createClock(context.now(), offsetIn(machineZone(context.env)))

/** A journal that is made for an etrace export takes its settings. */
export function ensureJournal(context: Context, language?: Language, archive?: Archive) {
  if (context.configPath) return {}
  const setting = (key: string) => textIn(archive?.settings[key]) || undefined
  const [preset = '', zone] = [setting('preset'), setting('timezone')]
  const { root } = createJournal(context, {
    language: language ?? LANGUAGES.find((each) => each === setting('language')),
    note_path: setting('note_path') === DEFAULT_NOTE_PATH ? undefined : setting('note_path'),
    timezone: zone && knownZone(zone),
    preset: /^[\w-]+$/.test(preset) && existsSync(context.asset(`presets/${preset}`)) ? preset : undefined,
  })
  return context.dryRun ? { no_folder_yet: true } : { created_folder: root }
}
