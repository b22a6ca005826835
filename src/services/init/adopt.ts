/** What `init` makes of a folder that holds notes already: the settings to write, and what to tell the person. */
import { quote } from 'shell-quote'
import { createClock } from '../../core/clock.ts'
import { EtraceError } from '../../core/errors.ts'
import { withoutDefault } from '../../document/own-template.ts'
import { defaultFolder, resolvePath } from '../../store/settings/locate.ts'
import type { Context } from '../context.ts'
import { type LikelyMood, likelyMood } from './likely-mood.ts'
import { type Survey, surveyFolder } from './survey.ts'

export interface Wanted {
  dir?: string
  note_path?: string
  mood?: string
  mood_scale?: string
}

export const rootOf = ({ env, cwd }: Context, dir?: string): string =>
  dir === undefined ? defaultFolder(env) : resolvePath(dir, cwd, env)

const surveys = new WeakMap<Context['io'], Map<string, Survey | undefined>>()

/** A terminal's questions and the command itself share one look at the folder. */
export function surveyFor(context: Context, { dir, note_path }: Wanted): Survey | undefined {
  const root = rootOf(context, dir)
  const known = surveys.get(context.io) ?? new Map<string, Survey | undefined>()
  // The latest zone's date, since the journal has no zone yet.
  const { today } = createClock(context.now(), () => 14 * 60, '00:00')
  if (!known.has(root + note_path)) known.set(root + note_path, surveyFolder(root, today, note_path))
  return surveys
    .set(context.io, known)
    .get(context.io)
    ?.get(root + note_path)
}

function warnOfScale(context: Context, root: string, { field, numbers }: LikelyMood): void {
  const command = `etrace init ${quote([root])} --mood ${quote([field])} --mood-scale LOWEST-HIGHEST`
  const held = numbers
    ? `holds numbers from ${numbers.join(' to ')}, and only you know their scale`
    : 'may be your mood'
  context.warn(
    `the field "${field}" ${held}; to count it, run: ${numbers ? command : command.replace(/ \S+ \S+$/, '')}`,
  )
}

/** Faces and words under the name `mood` leave nothing to guess. Anything else is only named. An empty `mood` is a no. */
export function moodSettings(context: Context, wanted: Wanted, survey: Survey | undefined) {
  const root = rootOf(context, wanted.dir)
  if (wanted.mood === '') return {}
  const likely = survey && likelyMood(root, survey, wanted.mood)
  const isPlain = likely && (wanted.mood_scale || (/(^|\.)mood$/.test(likely.field) && !likely.numbers))
  const mood_field = wanted.mood ?? (isPlain ? likely.field : undefined)
  if (wanted.mood_scale && !mood_field)
    throw new EtraceError('invalid_input', 'mood: required with mood_scale', 'name the field, as in --mood mood')
  if (likely && !wanted.mood_scale && (likely.numbers || !mood_field)) warnOfScale(context, root, likely)
  if (likely?.notes === 0 && survey?.notes.length) context.warn(`mood: no note has a value for "${wanted.mood}" yet`)
  const preset = withoutDefault(survey?.template ?? '', mood_field).value
  if (preset)
    context.warn(
      `your template sets ${mood_field} to ${preset}; a written note that keeps it counts as that rating, unless it is off the scale or its lowest`,
    )
  return { ...(mood_field && { mood_field }), ...(wanted.mood_scale && { mood_scale: wanted.mood_scale }) }
}

export function adoptedSettings(survey: Survey) {
  const { note_path, other_note_paths, note_locale, template_file, template_block, template_lines } = survey
  return {
    note_path,
    ...(other_note_paths.length > 0 && { other_note_paths }),
    ...(note_locale !== 'en' && { note_locale }),
    ...(template_file && { template_file }),
    ...(template_block && { template_block }),
    ...(template_lines.length > 0 && { template_lines }),
    sidecar: true,
  }
}

export const adoptedOf = ({ notes, note_path }: Survey) => ({
  notes: notes.length,
  from: notes[0]?.day ?? null,
  to: notes.at(-1)?.day ?? null,
  note_path,
})
