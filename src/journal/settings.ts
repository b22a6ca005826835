export const LANGUAGES = ['en', 'zh'] as const
export type Language = (typeof LANGUAGES)[number]

/** One text in every language. */
export type Label = Record<Language, string>

export const NOTE_TEMPLATES = ['plain', 'form'] as const

export const TASKS = ['calibrate', 'feedback', 'daily', 'g', 'audit'] as const
export type Task = (typeof TASKS)[number]

export const TRACKER_TYPES = ['amount', 'duration', 'clock', 'pair', 'score', 'dose', 'done'] as const
export type TrackerType = (typeof TRACKER_TYPES)[number]

export const PER_DAY = ['sum', 'last', 'mean'] as const
export type PerDay = (typeof PER_DAY)[number]

/** What is left out is worked out from the tracker's values. */
export interface TrackerSettings {
  type?: TrackerType
  unit?: string
  per_day?: PerDay
  aliases?: string[]
  goal?: string | number
  hidden?: boolean
}

/** trace.toml with trace.local.toml laid over it, defaults filled in and paths made absolute. */
export interface Settings {
  /** The trace.toml in use. */
  file: string
  /** The trace.local.toml beside it, which need not exist. */
  localFile: string
  timezone: string
  data_dir: string
  preset: string
  language: Language
  day_starts_at: string
  note_path: string
  /** Further places where notes are read, such as an archive. */
  other_note_paths: string[]
  /** The language of the names of months and weekdays in paths and templates, and the way that weeks are counted. */
  note_locale: string
  /** The notes are the person's own files: etrace's blocks go into `etrace/DATE.etrace.md`. */
  sidecar: boolean
  note_template: (typeof NOTE_TEMPLATES)[number]
  /** The person's own template, relative to the folder. */
  template_file?: string
  /** The name of a Logseq template in that file. */
  template_block?: string
  /** Lines of earlier templates, which are no more the person's words than those of today's. */
  template_lines?: string[]
  /** The heading that added lines go under. */
  note_heading?: string
  /** The field of their notes that holds their mood, and its lowest and highest value, as `0-9`. */
  mood_field?: string
  mood_scale?: string
  /** The pleasure that each of the person's own words for a mood stands for. */
  mood_words: Record<string, number>
  /** The trackers that `checkin` asks about. A list that is not given is learnt from the notes. */
  checkin: { habits?: string[]; amounts?: string[] }
  create_notes: boolean
  /** Notes from more than so many days ago are withheld from agents. */
  agent_days?: number
  outreach: 'note' | 'note+email'
  git_remote?: string
  git_sync: boolean
  /** The machine that runs the scheduled jobs of a synced journal. */
  jobs_machine?: string
  /** Each task's times; none when it is off. */
  tasks: Record<Task, string[]>
  /** When a day with nothing written is asked about. */
  reminder: { at?: string }
  /** Without a `country`, the time zone tells it. */
  care: { enabled: boolean; country?: string; contact?: string }
  trackers: Record<string, TrackerSettings>
  credentials: { email?: string; notion?: string }
  agent: { command?: string[]; timeout_minutes: number }
  ai: {
    provider?: 'openai' | 'anthropic'
    model?: string
    base_url?: string
    server?: 'ollama'
    key_env?: string
    key_file?: string
    timeout_seconds?: number
  }
}
