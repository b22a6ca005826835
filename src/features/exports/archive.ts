/** The JSON export, one item a line, written as a stream so that its size is no matter. */
import { type Day, FIRST_DAY, LAST_DAY } from '../../core/days.ts'
import { ascending } from '../../core/order.ts'
import type { Journal } from '../../journal/journal.ts'
import { ownTemplate } from '../../journal/template.ts'
import { LOGS } from '../logs.ts'
import { copiesOfNotes, filesBelow, linkedNames, MEDIA, nameKey } from './beside.ts'

export const ARCHIVE_VERSION = 1

/** A larger file is cut into parts of this size. */
export const PART_BYTES = 3 * 2 ** 18

const FOLDERS = ['presets', 'data', 'audits', 'charts', 'recovered', 'attachments']

/** The settings that a new journal takes from a backup. */
export const CARRIED_SETTINGS = [
  'day_starts_at',
  'note_template',
  'note_heading',
  'template_lines',
  'mood_field',
  'mood_scale',
  'mood_words',
  'trackers',
  'checkin',
  'agent_days',
  'create_notes',
  'tasks',
  'reminder',
  'care',
] as const

/** Those that `init` has chosen for a folder. A backup only tells where its own were different. */
export const COMPARED_SETTINGS = ['timezone', 'language', 'preset', 'note_path', 'note_locale'] as const

/** Whether a path is one of the files that travel whole. An import writes to no other. */
export function isArchivedFile(path: string): boolean {
  const steps = path.split('/')
  const plain = steps.every((step) => /^(?!\.)[^\\\p{Cc}]+$/u.test(step) && Buffer.byteLength(step) < 256)
  const isOurs = steps.length > 1 && FOLDERS.includes(steps[0] ?? '')
  return plain && (isOurs || MEDIA.test(path)) && !LOGS.some((log) => path.toLowerCase() === `data/${log.name}.jsonl`)
}

export interface Range {
  from: Day
  to: Day
}

/** What an export holds. It is filled in as the text is taken. */
export interface Contents {
  /** The days whose words it has, and those whose readings, scores or other records it has. */
  written: Set<Day>
  recorded: Set<Day>
  records: number
  files: number
  /** Of a table. */
  rows?: number
}

/** Whether the bytes come back the same from a string. */
export const isText = (bytes: Buffer, text = bytes.toString()): boolean =>
  !bytes.includes(0) && (!text.includes('\ufffd') || Buffer.from(text).equals(bytes))

const contentOf = (bytes: Buffer, text = bytes.toString()) =>
  isText(bytes, text) ? { text } : { base64: bytes.toString('base64') }

/** A day in one file need not be parsed. One that is empty may be in the middle of a save, which `note` waits for. */
function bytesOf(folder: Journal, day: Day): Buffer | undefined {
  const [only, other] = folder.isEvicted(day) ? [] : folder.noteFiles(day)
  const bytes = only && !other ? folder.readFile(only) : undefined
  return bytes?.length ? bytes : folder.note(day)?.bytes
}

function* list(name: string, items: Iterable<object>): Generator<string> {
  yield `,\n"${name}":[`
  let gap = '\n'
  for (const item of items) {
    yield gap + JSON.stringify(item)
    gap = ',\n'
  }
  yield '\n]'
}

/** `partsOf` reads a file `PART_BYTES` at a time. */
export function* archiveText(
  folder: Journal,
  { from, to }: Range,
  partsOf: (path: string) => Iterable<Buffer>,
  contents: Contents,
): Generator<string> {
  const whole = from === FIRST_DAY && to === LAST_DAY
  const within = (day: Day) => day >= from && day <= to
  const linked = new Set<string>()
  const named = new Set<string>()
  const notePaths = new Set(folder.noteDays().flatMap(folder.noteFiles))

  function* notes() {
    for (const date of folder.noteDays(from, to)) {
      const bytes = bytesOf(folder, date)
      if (!bytes) continue
      const text = bytes.toString()
      for (const name of linkedNames(text)) named.add(name)
      for (const [path] of whole ? [] : text.matchAll(/(?:attachments|charts)\/[^\s)]+/g)) linked.add(path)
      contents.written.add(date)
      yield { date, ...contentOf(bytes, text) }
    }
  }

  function* records() {
    for (const log of LOGS) {
      for (const record of folder.scan(log)) {
        if (!whole && !within(log.dayOf(record))) continue
        contents.records += 1
        contents.recorded.add(log.dayOf(record))
        yield { log: log.name, record }
      }
    }
  }

  const isWanted = (path: string) =>
    named.has(nameKey(path)) ||
    (FOLDERS.includes(path.split('/')[0] ?? '') &&
      (whole || linked.has(path) || /^presets\/|^data\/rules\.json$/.test(path)))

  /** Where each file is, by the path that it gets. A conflict copy is no note, so it goes with the recovered texts. */
  function places(): [string, string][] {
    const all = (named.size > 0 ? [''] : FOLDERS.map((top) => `${top}/`)).flatMap((top) => [...filesBelow(folder, top)])
    const wanted = all.filter((path) => isArchivedFile(path) && !notePaths.has(path) && isWanted(path))
    const found = new Map(wanted.map((path) => [path, path]))
    for (const { path, day } of copiesOfNotes(folder, notePaths)) {
      let kept = `recovered/${path.replaceAll('/', '-')}`
      while (found.has(kept)) kept = kept.replace('/', '/copy-')
      if (within(day)) found.set(kept, path)
    }
    return [...found].sort(([a], [b]) => ascending(a, b))
  }

  function* files() {
    for (const [path, source] of places()) {
      contents.files += 1
      let part = 0
      for (const bytes of partsOf(source)) {
        const more = bytes.length === PART_BYTES
        part += 1
        yield { path, ...(part > 1 && { part }), ...(more && { more }), ...contentOf(bytes) }
      }
    }
    for (const log of whole ? LOGS : []) {
      const bad = folder.badLines(log)
      const lines =
        bad.length > 0 ? (folder.readFile(`data/${log.name}.jsonl`)?.toString('latin1').split('\n') ?? []) : []
      // Those past the file's end are in a conflict copy, which travels whole.
      const own = bad.flatMap((line) => lines[line - 1] || [])
      const bytes = Buffer.from(`${own.join('\n')}\n`, 'latin1')
      if (own.length > 0) yield { path: `recovered/${log.name}-unreadable-lines.txt`, ...contentOf(bytes) }
    }
  }

  const keys = [...COMPARED_SETTINGS, ...CARRIED_SETTINGS]
  // The template stays behind, and without its lines the notes that hold only them would count as written.
  const templateLines = [...(ownTemplate(folder)?.match(/\S.*/g) ?? []), ...(folder.settings.template_lines ?? [])]
  const head = {
    format: 'etrace',
    version: ARCHIVE_VERSION,
    exported_at: folder.clock.timestamp,
    from: from === FIRST_DAY ? null : from,
    to: to === LAST_DAY ? null : to,
    settings: {
      ...Object.fromEntries(keys.map((key) => [key, folder.settings[key]])),
      ...(templateLines.length > 0 && { template_lines: templateLines }),
    },
  }
  yield JSON.stringify(head).slice(0, -1)
  yield* list('notes', notes())
  yield* list('records', records())
  yield* list('files', files())
  yield '}\n'
}
