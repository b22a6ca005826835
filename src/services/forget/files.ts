/** Runs an eraser over one file, in the way that leaves a file of its kind sound. */
import { isUtf8 } from 'node:buffer'
import { isDay } from '../../core/days.ts'
import { originalOf } from '../../document/copies.ts'
import { HEADINGS } from '../../document/headings.ts'
import { isAiBlock, parseNote } from '../../document/note.ts'
import { isPrivateNote } from '../../document/private.ts'
import type { Eraser, Place } from '../../features/forget/eraser.ts'
import { LOGS } from '../../features/logs.ts'
import type { Journal } from '../../journal/journal.ts'
import { bytesOf, type Content, contentOf, type Part } from '../../store/history.ts'
import { HISTORY, logPath } from '../../store/layout.ts'
import { parseLine } from '../../store/log-source.ts'

type Folder = Pick<Journal, 'dayOfPath'>

const TEXT_FILE =
  /\.(?:md|markdown|txt|org|canvas|html?|svg|csv|tsv|jsonl?|log)$|^(?:\.etrace|recovered)\/|(?:^|\/)\.tmp-/i
/** A changed word in these could stop etrace, or another program. */
const SETTINGS = /^(?:presets\/|data\/note-paths\/|\.(?!etrace\/|trash\/|tmp-)[^/]*\/)/

export const isErasable = (path: string): boolean => TEXT_FILE.test(path) && !SETTINGS.test(path)

function recoded(bytes: Buffer, change: (text: string) => string): Buffer {
  const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf16le' : isUtf8(bytes) ? 'utf8' : 'latin1'
  const text = bytes.toString(encoding)
  const changed = change(text)
  return changed === text ? bytes : Buffer.from(changed, encoding)
}

/** Markers and hints are the note's frame, and so are the headings that etrace gave it. */
const FRAME = /(<!-- (?:hint|trace):.*?-->)/

function inNote(bytes: Buffer, eraser: Eraser, { own, day }: Place): Buffer {
  const pieces = parseNote(bytes).blocks.flatMap((block) => {
    const erase = (place: Place) => (text: string) =>
      text
        .split(FRAME)
        .map((piece, at) => (at % 2 ? piece : eraser.erase(piece, place)))
        .join('')
    return [
      bytes.subarray(block.start, block.bodyStart),
      recoded(bytes.subarray(block.bodyStart, block.contentStart), (heading) =>
        isOwnHeading(heading) ? heading : erase({ own, day })(heading),
      ),
      recoded(bytes.subarray(block.contentStart, block.end), erase({ own: own && !isAiBlock(block), day })),
    ]
  })
  const erased = Buffer.concat(pieces)
  // The passage may have been what made the whole note private.
  const isExposed = isPrivateNote(parseNote(bytes)) && !isPrivateNote(parseNote(erased))
  return isExposed ? Buffer.concat([Buffer.from('---\nprivate: true\n---\n'), erased]) : erased
}

const OUR_HEADINGS = Object.values(HEADINGS).flatMap((label) => Object.values(label).map((text) => `## ${text}`))
const isOwnHeading = (text: string) => OUR_HEADINGS.includes(text.trim())

const leavesOf = (prose: string[]) => prose.map((path) => path.replace(/.*\./, ''))
const ANY_PROSE = leavesOf(LOGS.flatMap(({ prose }) => prose)).filter((name) => name !== 'source')
const STRING = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?/g

/** An agent makes these of the person's words. */
const SLUGS = ['event_id', 'dedupe_key']

/** In place, so every other byte stays. A single word outside a field of prose is an id, a date or a state. */
function inJson(json: string, eraser: Eraser, place: Place, prose: string[]): string {
  if (parseLine(json) === undefined) return eraser.erase(json, place)
  let field = ''
  return json.replace(STRING, (whole, literal: string, colon?: string) => {
    const text: string = JSON.parse(literal)
    if (colon) field = text
    if (colon || !(prose.includes(field) || SLUGS.includes(field) || /[^!-~]/.test(text))) return whole
    const erased = eraser.erase(text, place)
    return erased === text ? whole : JSON.stringify(erased)
  })
}

function inLogLine(path: string, line: string, eraser: Eraser): string {
  if (!eraser.mayHold(line)) return line
  const log = LOGS.find(({ name }) => [path, originalOf(path)].includes(logPath(name)))
  const record = log?.schema().safeParse(parseLine(line)).data
  const day = record && log?.dayOf(record)
  const place = { own: false, ...(day && isDay(day) && { day }) }
  return inJson(line, eraser, place, log?.prose.length ? leavesOf(log.prose) : ANY_PROSE)
}

const inMarkup = (text: string, eraser: Eraser) =>
  text.replace(/(<[^<>]*>)|[^<]+/g, (piece, tag) =>
    tag
      ? piece.replace(/(?<==")[^"]* [^"]*/g, (words) => eraser.erase(words, { own: false }))
      : eraser.erase(piece, { own: false }),
  )

/** Each earlier version is erased as the file itself is, so the write can still be undone. */
function inHistory(folder: Folder, json: string, eraser: Eraser): string {
  const part = parseLine(json) as Part | undefined
  if (!part?.changes) return eraser.erase(json, { own: false })
  const changes = part.changes.map((change) => {
    const { path } = change
    const lines = (all: string[]) => all.map((line) => inLogLine(path, line, eraser))
    if ('added' in change) return { path, added: lines(change.added), removed: lines(change.removed) }
    const erased = (content: Content | undefined) => {
      const bytes = bytesOf(content)
      return bytes && isErasable(path) ? contentOf(eraseIn(folder, path, bytes, eraser)) : content
    }
    return { path, before: erased(change.before), after: erased(change.after), blank: erased(change.blank) }
  })
  return JSON.stringify({ ...part, changes })
}

export function eraseIn(folder: Folder, path: string, bytes: Buffer, eraser: Eraser): Buffer {
  const day = folder.dayOfPath(path) ?? folder.dayOfPath(originalOf(path) ?? '')
  const isMarkdown = day || /\.(?:md|markdown|txt|org)$/i.test(path)
  const place = { own: !!isMarkdown && !/^(?:audits|recovered|\.etrace)\//.test(path), day }
  if (isMarkdown && !bytes.includes(0))
    return eraser.mayHold(isUtf8(bytes) ? String(bytes) : `${bytes}\n${bytes.toString('latin1')}`)
      ? inNote(bytes, eraser, place)
      : bytes
  return recoded(bytes, (text) => {
    if (text.includes('\0')) return text
    if (path.endsWith('.jsonl')) return text.replace(/[^\r\n]+/g, (line) => inLogLine(path, line, eraser))
    if (path.startsWith(`${HISTORY}/`) && path.endsWith('.json')) return inHistory(folder, text, eraser)
    if (!eraser.mayHold(text)) return text
    if (/\.(?:json|canvas)$/.test(path)) return inJson(text, eraser, place, ANY_PROSE)
    return /\.(?:svg|html?)$/.test(path) ? inMarkup(text, eraser) : eraser.erase(text, place)
  })
}
