/** `init` in a folder: a new journal, the person's own notes adopted, or new choices for a journal that is there. */
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { type Day, daysBetween } from '../../core/days.ts'
import { readRules } from '../../features/rules/rules.ts'
import type { Journal } from '../../journal/journal.ts'
import type { Settings } from '../../journal/settings.ts'
import { withKey } from '../../store/settings/edit-key.ts'
import { CONFIG_NAME } from '../../store/settings/locate.ts'
import { loadSettings } from '../../store/settings/settings.ts'
import type { Context } from '../context.ts'
import { adoptedOf, adoptedSettings, moodSettings, rootOf, surveyFor, type Wanted } from './adopt.ts'
import { createJournal, type NewJournal } from './create.ts'
import type { Survey } from './survey.ts'

interface Start extends Wanted, Omit<NewJournal, 'settings'> {
  template?: Settings['note_template']
  default?: boolean
  review?: boolean
  demo: boolean
}

/** The latest year of notes that is at least half as full as their fullest. The days are ascending. */
function latestFullYear(days: Day[]): { from: Day; to: Day } | undefined {
  let start = 0
  const years = days.map((to, at) => {
    while (daysBetween(days[start] ?? to, to) >= 365) start += 1
    return { from: days[start] ?? to, to, count: at - start + 1 }
  })
  const most = years.reduce((count, year) => Math.max(count, year.count), 0)
  const year = years.findLast(({ count }) => 2 * count >= most)
  return year && { from: year.from, to: year.to }
}

/** A second `init` with the flags that the first one named. */
function amend(context: Context, config: string, settings: Partial<Settings>) {
  context.useSettings(loadSettings(config, context.env, context.warn))
  return context.mutate((tx) => {
    const before = tx.readFile(CONFIG_NAME)?.toString() ?? ''
    const after = Object.entries(settings).reduce((text, [key, value]) => withKey(text, key, value), before)
    tx.writeFile(CONFIG_NAME, after)
    const { preset, timezone, language } = tx.settings
    const note = tx.absolute(tx.notePath(tx.clock.today))
    return { root: tx.root, config, preset, rules_version: readRules(tx).version, note, timezone, language }
  })
}

async function firstReview(context: Context, { notes }: Survey) {
  const { reviewOf } = await import('../../features/review/review.ts')
  return context.read((whole: Journal) => {
    const folder = context.io.stdout.isTerminal && context.caller === 'owner' ? whole : whole.seenBy('agent')
    const days = notes.map(({ day }) => day).filter((day) => day <= folder.clock.today)
    const year = latestFullYear(days)
    return year && reviewOf(folder, { kind: 'range', ...year }, { share: false, trackers: [] })
  })
}

export async function startJournal(context: Context, wanted: Start) {
  const config = join(rootOf(context, wanted.dir), CONFIG_NAME)
  const isThere = existsSync(config)
  const survey = isThere || wanted.demo ? undefined : surveyFor(context, wanted)
  const mood = moodSettings(context, wanted, survey)
  const choices = { ...(wanted.template && { note_template: wanted.template }), ...mood }
  const amends =
    isThere &&
    !wanted.demo &&
    !wanted.note_path &&
    !wanted.timezone &&
    (wanted.default || Object.keys(choices).length > 0)
  const fill = wanted.demo ? await (await import('../demo/demo.ts')).demoFiller(context) : undefined
  const made = amends
    ? amend(context, config, choices)
    : createJournal(context, { ...wanted, settings: { ...(survey && adoptedSettings(survey)), ...choices } }, fill)
  for (const line of survey?.unread ?? []) context.warn(line)
  return {
    ...made,
    ...mood,
    adopted: survey && adoptedOf(survey),
    review: survey && wanted.review ? await firstReview(context, survey) : undefined,
  }
}
