/** The keys of trace.toml and trace.local.toml. No message shows a value, which may be a secret in the wrong place. */

import * as z from 'zod'
import { WEEKDAY_NAMES } from '../../core/days.ts'
import { parseTime } from '../../core/fields.ts'
import { check, type Outcome } from '../../core/problems.ts'
import { spellScale } from '../../journal/mood-scale.ts'
import { DEFAULT_NOTE_PATH, notePathProblem } from '../../journal/paths.ts'
import { LANGUAGES, NOTE_TEMPLATES, PER_DAY, TRACKER_TYPES } from '../../journal/settings.ts'
import { knownZone } from './zone.ts'

const Filled = z.string().min(1)

const respelled = (read: (text: string) => string | undefined, expected: string) =>
  z
    .string(`must be ${expected}, in quotes`)
    .overwrite((text) => read(text) ?? text)
    .refine((text) => read(text) !== undefined, `must be ${expected}`)

const oneOf = <const T extends readonly string[]>(values: T) =>
  z.preprocess((value) => (typeof value === 'string' ? value.trim().toLowerCase() : value), z.enum(values))

function parseWeeklyTime(text: string): string | undefined {
  const [, typed = '', time = ''] = /^\s*([a-z]{3,})\.?,?\s+(.*)$/i.exec(text) ?? []
  const day = WEEKDAY_NAMES.find((name) => name.toLowerCase().startsWith(typed.toLowerCase()))
  return day && parseTime(time) && `${day.slice(0, 3)} ${parseTime(time)}`
}

const countryCode = (text: string) => /^[A-Z]{2}$/.exec(text.trim().toUpperCase())?.[0].replace('UK', 'GB')

/** One time, several, or `false` for a task that is off. */
const times = (read: (text: string) => string | undefined, defaults: string[]) =>
  z
    .unknown()
    .transform((value, context) => {
      const parsed = [value].flat().map((time) => (typeof time === 'string' ? read(time) : undefined))
      if (value === false) return []
      if (parsed.length > 0 && parsed.every((time) => time !== undefined)) return parsed
      context.addIssue(`must be a time in quotes like "${defaults[0]}", a list of those, or false`)
      return z.NEVER
    })
    .default(defaults)

export const Zone = respelled(knownZone, 'an IANA zone such as "Europe/Berlin"')
export const PresetName = z.string().regex(/^[^./\\][^/\\]*$/, 'must be the name of a folder under presets/')
const notePath = (onlyRead: boolean) =>
  z.string().superRefine((pattern, context) => {
    const problem = notePathProblem(pattern, onlyRead)
    if (problem) context.addIssue(problem)
  })
export const NotePath = notePath(false)
export const MoodScale = respelled(spellScale, 'the lowest and the highest value, such as "1-10"')

const DEFAULT_TIMES = {
  calibrate: ['09:00'],
  feedback: ['12:30', '20:30'],
  daily: ['19:30'],
  g: ['20:30'],
  audit: ['Sun 22:15'],
}
const AGENT_MINUTES = 20

const required = (line: string) => ({
  error: ({ input }: { input: unknown }) => (input === undefined ? `is missing; add at the top ${line}` : undefined),
})

/** No default is safe for these. The values are those that release 1.0.0 assumed, so they keep all where it is. */
const MISSING = {
  timezone: required('timezone = "America/Chicago", the zone used so far, or your own zone'),
  data_dir: required(
    'data_dir = "~/existence-trace-data", where the journal has been stored so far, or data_dir = "." for this folder',
  ),
}

const DEFAULTS = {
  preset: 'default',
  language: 'en',
  day_starts_at: '00:00',
  note_path: DEFAULT_NOTE_PATH,
  other_note_paths: [],
  note_locale: 'en',
  sidecar: false,
  note_template: 'form',
  create_notes: true,
  outreach: 'note',
  git_sync: false,
  tasks: DEFAULT_TIMES,
  reminder: {},
  care: { enabled: true },
  trackers: {},
  mood_words: {},
  checkin: {},
  credentials: {},
  agent: { timeout_minutes: AGENT_MINUTES },
  ai: {},
} satisfies Partial<Values>

/** Each schema is built only for a file that has its key. Most have few, and every call would pay for the others. */
const KEYS = {
  timezone: () => z.string(MISSING.timezone).pipe(Zone),
  data_dir: () => z.string(MISSING.data_dir).min(1),
  preset: () => PresetName,
  language: () => oneOf(LANGUAGES),
  day_starts_at: () =>
    respelled(parseTime, 'a time such as "04:00"').refine(
      (time) => !parseTime(time) || time <= '12:00',
      'must be no later than "12:00"',
    ),
  note_path: () => NotePath,
  other_note_paths: () => z.array(notePath(true), 'must be a list of paths like note_path'),
  note_locale: () => z.string().regex(/^[a-z]{2,3}(-[A-Z]{2})?$/, 'must be a language such as "de" or "en-GB"'),
  sidecar: () => z.boolean(),
  note_template: () => oneOf(NOTE_TEMPLATES),
  template_file: () =>
    z
      .string()
      .regex(/^(?!.*(^|[/\\])\.)[^/\\].*\.(md|markdown|txt)$/i, 'must be a Markdown file inside the journal folder'),
  template_block: () => Filled,
  template_lines: () => z.array(z.string()),
  note_heading: () => Filled,
  mood_field: () => Filled,
  mood_scale: () => MoodScale,
  create_notes: () => z.boolean(),
  agent_days: () => z.int().min(0).max(36_600),
  outreach: () => oneOf(['note', 'note+email']),
  git_remote: () => Filled,
  git_sync: () => z.boolean(),
  jobs_machine: () => Filled,
  tasks: () =>
    z.strictObject({
      calibrate: times(parseTime, DEFAULT_TIMES.calibrate),
      feedback: times(parseTime, DEFAULT_TIMES.feedback),
      daily: times(parseTime, DEFAULT_TIMES.daily),
      g: times(parseTime, DEFAULT_TIMES.g),
      audit: times(parseWeeklyTime, DEFAULT_TIMES.audit),
    }),
  reminder: () => z.strictObject({ at: respelled(parseTime, 'a time such as "21:00"').optional() }),
  care: () =>
    z.strictObject({
      enabled: z.boolean().default(true),
      country: respelled(countryCode, 'a country\'s two letters, such as "US" or "GB"').optional(),
      contact: Filled.max(500).optional(),
    }),
  trackers: () =>
    z.record(
      z.string(),
      z.strictObject({
        type: oneOf(TRACKER_TYPES).optional(),
        unit: Filled.optional(),
        per_day: oneOf(PER_DAY).optional(),
        aliases: z.preprocess((value) => [value].flat(), z.array(Filled)).optional(),
        goal: z.union([z.number(), Filled], 'must be a number, or a text such as "8h"').optional(),
        hidden: z.boolean().optional(),
      }),
    ),
  mood_words: () => z.record(z.string(), z.number().min(0).max(5)),
  checkin() {
    const name = z
      .string()
      .trim()
      .regex(/^[^\n\r:[\]<>]{1,80}$/, 'must be the name of a tracker')
    const names = z.preprocess((value) => (typeof value === 'string' ? value.split(',') : value), z.array(name))
    return z.strictObject({ habits: names.optional(), amounts: names.optional() })
  },
  credentials: () => z.strictObject({ email: Filled.optional(), notion: Filled.optional() }),
  agent: () =>
    z.strictObject({
      command: z
        .array(z.string(), 'must be a list of words, like ["claude", "-p"]')
        .refine((words) => words[0]?.trim() && !words.join().includes('\0'), 'must start with the name of a program')
        .optional(),
      timeout_minutes: z.number().positive().max(1440).default(AGENT_MINUTES),
    }),
  ai: () =>
    z.strictObject({
      provider: oneOf(['openai', 'anthropic']).optional(),
      model: Filled.optional(),
      base_url: z
        .string()
        .regex(/^https?:\/\/\S+$/, 'must start with http:// or https://')
        .optional(),
      server: oneOf(['ollama']).optional(),
      key_env: z
        .string()
        .regex(/^[A-Za-z_]\w*$/, 'must be the name of an environment variable, not the key')
        .optional(),
      key_file: Filled.optional(),
      timeout_seconds: z.number().positive().max(300).optional(),
    }),
}

type Key = keyof typeof KEYS
type Values = { [K in Key]: z.output<ReturnType<(typeof KEYS)[K]>> }
type FileSettings = Partial<Values> & Pick<Values, keyof typeof DEFAULTS | keyof typeof MISSING>

export const SETTING_NAMES = Object.keys(KEYS) as Key[]

/** A file's settings with the defaults, or all that is wrong with them. */
export function checkSettings(table: Record<string, unknown>): Outcome<FileSettings> {
  const isNeeded = (key: Key) => key in MISSING || table[key] !== undefined
  // The answer to an unknown key names all the others.
  const keys = Object.keys(table).every((key) => Object.hasOwn(KEYS, key) && table[key] !== undefined)
    ? SETTING_NAMES.filter(isNeeded)
    : SETTING_NAMES
  const shape = keys.map((key) => [key, isNeeded(key) ? KEYS[key]() : z.unknown().optional()])
  const outcome = check(z.strictObject(Object.fromEntries(shape)), table, { root: 'config', settings: true })
  if (!outcome.ok) return outcome
  const values: Partial<Values> = { ...outcome.value }
  const defaults: Partial<Values> = JSON.parse(JSON.stringify(DEFAULTS))
  const entries = SETTING_NAMES.map((key) => [key, values[key] ?? defaults[key]])
  return { ok: true, value: Object.fromEntries(entries.filter(([, value]) => value !== undefined)) }
}
