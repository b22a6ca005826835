import { relative } from 'node:path'
import { parse, stringify } from 'smol-toml'
import * as z from 'zod'
import { EtraceError, refuseIfAny } from '../../core/errors.ts'
import { isObject, Text } from '../../core/fields.ts'
import { counted } from '../../core/wording.ts'
import { trackerSettings } from '../../features/trackers/aliases.ts'
import { readGoal } from '../../features/trackers/goals.ts'
import { trackerName } from '../../features/trackers/names.ts'
import { describeGoal } from '../../features/trackers/progress.ts'
import { findSeries, trackedWith } from '../../features/trackers/trackers.ts'
import type { Journal } from '../../journal/journal.ts'
import { PER_DAY, type Settings, TRACKER_TYPES, type TrackerSettings } from '../../journal/settings.ts'
import { followLinks, readIfAny, replaceFile } from '../../store/disk.ts'
import { withKey } from '../../store/settings/edit-key.ts'
import { readToml } from '../../store/settings/toml.ts'
import { unreadView } from '../../views/unread.ts'
import { action } from '../declaration.ts'

const KEYS = ['type', 'unit', 'per_day', 'aliases', 'goal', 'hidden'] as const
const GOALS = 'such as 8h, "at most 2", "before 23:00", 3/week or "20km a week"'

const input = z.strictObject({
  name: Text.max(80, 'must have at most 80 characters').describe('The tracker'),
  type: z.enum(TRACKER_TYPES).optional().describe('What its values are'),
  unit: Text.optional().describe('The unit of its figures and of bare numbers, such as h, km, /10 or count'),
  per_day: z.enum(PER_DAY).optional().describe('What several values in a day come to'),
  aliases: z
    .array(Text)
    .optional()
    .describe('Other names that count as this one; repeat it, or put commas between them'),
  goal: z.union([Text, z.number()]).optional().describe(`A goal, ${GOALS}`),
  hidden: z.boolean().optional().describe('Leave it out of lists, reviews and findings'),
  unset: z.array(z.enum(KEYS)).optional().describe('Go back to what its values suggest for this setting'),
})

/** An alias that also belongs elsewhere would send its values to only one of the two. */
function aliasProblems(table: Settings['trackers'], name: string, aliases: string[]): string[] {
  const { resolve, of } = trackerSettings(table)
  return aliases.flatMap((alias) => {
    if (alias === name) return `aliases: "${alias}" is the tracker's own name`
    if (![alias, name].includes(resolve(alias)))
      return `aliases: "${alias}" already counts as ${resolve(alias)}; unset that tracker's aliases first`
    return of(alias).aliases?.length ? `aliases: "${alias}" has aliases of its own; unset them first` : []
  })
}

/** The settings as they will be, and how the journal reads under them. */
function plan(folder: Journal, { name: typed, unset = [], aliases: more, ...given }: z.output<typeof input>) {
  const table = folder.settings.trackers
  const name =
    findSeries(folder, trackedWith(folder, table).series, typed)?.name ??
    trackerSettings(table).resolve(trackerName(typed))
  const key = Object.keys(table).find((each) => trackerName(each) === name) ?? name
  const kept: TrackerSettings = Object.fromEntries(
    Object.entries(trackerSettings(table).of(name)).filter(([each]) => !unset.some((gone) => gone === each)),
  )
  const added = (more ?? [])
    .flatMap((names) => names.split(/[,，]/))
    .map(trackerName)
    .filter(Boolean)
  refuseIfAny(aliasProblems(table, name, added))
  const settings: TrackerSettings = {
    ...kept,
    ...JSON.parse(JSON.stringify(given)),
    ...(added.length > 0 && { aliases: [...new Set([...(kept.aliases ?? []), ...added])] }),
  }
  if (given.goal !== undefined && !readGoal(given.goal))
    refuseIfAny([`goal: must be one ${GOALS}, got ${JSON.stringify(given.goal)}`])

  const { series, unread } = trackedWith(folder, { ...table, [key]: settings })
  const read = series.find((each) => each.name === name)
  if (read && given.goal !== undefined && !read.goal) {
    const problem = `goal: ${JSON.stringify(given.goal)} does not fit ${name}, whose type is ${read.type}${read.unit ? ` in ${read.unit}` : ''}`
    throw new EtraceError('invalid_input', problem, 'give the goal in its unit, or add --type or --unit')
  }
  if (!read) folder.warn(`name: "${name}" is in no note yet`)
  const reads_as = read
    ? { type: read.type, unit: read.unit, per_day: read.per_day, goal: read.goal, days: read.days.size }
    : null
  return { key, name, settings, reads_as, unread: unread.filter((each) => each.name === name) }
}

/** A new tracker gets a `[trackers.NAME]` table of its own, unless the file keeps its trackers in one line. */
function withTracker(text: string, key: string, settings: TrackerSettings): string {
  if (Object.keys(settings).length === 0) return withKey(text, ['trackers', key], undefined)
  const { trackers = {} } = parse(text)
  if ((isObject(trackers) && Object.hasOwn(trackers, key)) || /^\s*["']?trackers["']?\s*=/m.test(text))
    return withKey(text, ['trackers', key], settings)
  const table = `\n\n${stringify({ trackers: { [key]: settings } }).trim()}\n`
  return text.trimEnd() + (text.includes('\r\n') ? table.replaceAll('\n', '\r\n') : table)
}

export default action({
  summary: "Set a tracker's type, unit, aliases or goal in trace.toml",
  access: 'owner',
  writes: true,
  input,
  positionals: ['name'],
  aliases: { alias: 'aliases' },
  examples: ['track set sleep --goal 8h', 'track set run --unit km --alias jog --goal 3/week'],
  run(context, given) {
    const { key, ...planned } = context.read((folder) => plan(folder, given))
    const { file: shared, localFile, data_dir } = context.settings
    const tableIn = (path: string) => {
      const { trackers } = readIfAny(path) ? readToml(path, 'config') : { trackers: undefined }
      return isObject(trackers) ? trackers : {}
    }
    const file = Object.hasOwn(tableIn(localFile), key) ? localFile : shared
    const before = readIfAny(file)?.toString() ?? ''
    const text = withTracker(before, key, planned.settings)
    const changed = text !== before
    if (changed && !context.dryRun) replaceFile(followLinks(file), text)
    const changes = changed ? [{ path: relative(data_dir, file), action: 'edit' }] : []
    return { ...planned, file, changed, ...(context.dryRun && { changes }) }
  },
  view: ({ name, settings, reads_as: read, unread, file, changed }, ui) => [
    changed ? ui.done(`Set ${name} in ${ui.path(file)}`) : ui.header(name, 'nothing changed'),
    ui.fields([
      ['Type', read?.type ?? settings.type],
      ['Unit', read?.unit ?? settings.unit],
      ['Per day', read?.per_day ?? settings.per_day],
      ['Aliases', settings.aliases?.join(', ')],
      ['Goal', read?.goal ? describeGoal(read, read.goal) : settings.goal?.toString()],
      ['Hidden', settings.hidden && 'yes'],
      ['Found on', read && counted(read.days, 'day')],
    ]),
    unreadView(unread, ui, 3),
  ],
})
