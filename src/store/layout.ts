/** Where things are in a journal folder, relative to its root. */
export const SUBFOLDERS = ['journal', 'data', 'audits', 'charts', 'presets']

export const LOCK = 'data/.etrace.lock'
export const RULES = 'data/rules.json'
export const NOTE_PATHS = 'data/note-paths'
export const logPath = (name: string): string => `data/${name}.jsonl`

/** Tells git how to merge the logs. The first sync writes it. */
export const LOG_ATTRIBUTES = 'data/.gitattributes'

/** This machine's own files. It ignores itself in git. */
export const PRIVATE = '.etrace'
export const PENDING = `${PRIVATE}/pending.json`
export const SCRATCH = `${PRIVATE}/scratch`
export const REPLACED = `${PRIVATE}/aside`
export const CACHE = `${PRIVATE}/cache`
export const HISTORY = `${PRIVATE}/undo`
export const STATE = `${PRIVATE}/state`

export const GITIGNORE = `# These belong to one machine, or to a write in progress.
trace.local.toml
.etrace/
.etrace.lock*
.tmp-*
`
