/** A reply to a reminder, as the entry of the day that was asked about. */
import { posix } from 'node:path'
import type { Day } from '../../core/days.ts'
import { sha256 } from '../../core/hash.ts'
import { addJournalLine } from '../../journal/add-line.ts'
import { nextId } from '../../journal/ids.ts'
import type { Journal, Transaction } from '../../journal/journal.ts'
import type { PadPreset } from '../../journal/preset.ts'
import { notificationLog } from '../loop/notifications.ts'
import { redrawDay } from '../mood/draw.ts'
import { numbersOf } from '../mood/emotions.ts'
import { addReading } from '../mood/pad.ts'
import { readingDay } from '../mood/slots.ts'
import { readRating } from '../ratings/rating-cells.ts'
import type { Attachment } from './incoming.ts'

export interface MailedEntry {
  date: Day
  message_id: string
  text: string
  attachments: Attachment[]
  /** When it was written, and when it was asked for. */
  times: number[]
}

const CHANNEL = 'reply'

export const isStoredEntry = (folder: Journal, day: Day, messageId: string): boolean =>
  folder
    .records(notificationLog, day)
    .some(({ channel, message_id }) => channel === CHANNEL && message_id === messageId)

/** The rating ends with its line or its clause, so that "Mood 2 hours later was fine" is none. */
const MOOD_LINE = /^(?:mood(?![a-z])|心情)[\s:：=]*(.{1,40}?)\s*(?:$|[.,;!。，；！](?!\d)|\s[-–—]\s)/iu

function moodIn(line: string, preset: PadPreset) {
  const typed = MOOD_LINE.exec(line.trim())?.[1]
  if (!typed) return undefined
  const levels = typed.split(/\s+/).map((part) => readRating(part, 5))
  const [P, A, D] = levels.length === 3 && !levels.includes(undefined) ? levels : [readRating(typed, 5)]
  if (P !== undefined) return { P, A, D }
  const numbers = numbersOf(typed, preset)
  return numbers ? { ...numbers, source: 'word' } : /^\d+$/.test(typed) ? 'out of range' : undefined
}

function logMood(tx: Transaction, { date, text, times }: MailedEntry): void {
  const mood = moodIn(text.split('\n', 1)[0] ?? '', tx.preset.pad)
  if (mood === 'out of range') tx.warn(`${date}: the mood in the reply is not within 0-5, so it is kept only as text`)
  if (typeof mood !== 'object') return
  const onTheDay = times.map(tx.clock.localAt).find((local) => readingDay(local.date, local.time) === date)
  addReading(tx, { date, slot: onTheDay?.time ?? 'evening', ...mood, provenance: 'self_report' }, 'person')
  redrawDay(tx, date)
}

/** The file is named by its content: a sender's name for it may be anything, and every phone's is `image.jpg`. */
function keep(tx: Transaction, day: Day, { name, type, content }: Attachment): string {
  const extension = /\.([a-z\d]{1,5})$/i.exec(name)?.[1] ?? /^image\/([a-z]+)$/.exec(type)?.[1] ?? 'bin'
  const path = `attachments/${day.slice(0, 4)}/${day.slice(5, 7)}/${day}-${sha256(content).slice(0, 8)}.${extension.toLowerCase()}`
  tx.writeFile(path, content)
  const link = posix.relative(`/${posix.dirname(tx.notePath(day))}`, `/${path}`)
  return type.startsWith('image/') ? `![](${link})` : `[${posix.basename(path)}](${link})`
}

/** Needs a transaction that may insert the person's text. */
export function storeEntry(tx: Transaction, entry: MailedEntry): void {
  const { date, message_id, text, attachments } = entry
  const links = new Set(attachments.map((attachment) => keep(tx, date, attachment)))
  addJournalLine(tx, date, [text, ...links].filter(Boolean).join('\n\n'))
  logMood(tx, entry)
  tx.append(notificationLog, {
    channel: CHANNEL,
    date,
    status: 'stored',
    message_id,
    id: nextId(tx, notificationLog, 'N', date),
  })
}
