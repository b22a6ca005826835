/** jrnl's journal file, its folder of days and its JSON. */
import { posix } from 'node:path'
import {
  dateField,
  dayFrom,
  exactDate,
  findDate,
  readTime,
  timeBeside,
  type WrittenDate,
} from '../../features/imports/dates.ts'
import { excerpt, plainLines, trimLines } from '../../features/imports/entry.ts'
import { type Fields, textIn, textsIn, wordsProblem } from './fields.ts'
import type { Harvest } from './harvest.ts'
import { extensionOf, type SourceFile } from './source.ts'

interface Header {
  start: number
  end: number
  stamp: string
  date?: WrittenDate
  time?: string
}

const BRACKETED = /(?<=^|\n)[ \t]{0,3}\[([^[\]\n]{4,60})\](?!\(|:)[ \t]?/g
/** Version 1 wrote no brackets. */
const BARE = /(?<=^|\n)(\d{4}-\d\d-\d\d \d\d:\d\d(?::\d\d)?(?: [AP]M)?) (?=\S)/gi
const LIKE_A_STAMP = /^\d{1,4}[-/.]\d\d?[-/.]\d{1,4}[ T]\d\d?:\d\d/

/** In a folder journal the path gives the day, and a header may hold only a time. */
function dayOfPath(path: string): WrittenDate | undefined {
  const [, year, month, date] = /(?:^|\/)(\d{4})\/(\d\d)\/(\d\d)\.txt$/i.exec(path) ?? []
  const day = dayFrom(year, month, date)
  return day ? exactDate(day) : undefined
}

function headersOf(text: string, pattern: RegExp, ofPath?: WrittenDate): Header[] {
  const headers: Header[] = []
  for (const { 0: whole, 1: stamp = '', index } of text.matchAll(pattern)) {
    const date = dateField(stamp)
    const time = date ? timeBeside(date, stamp) : ofPath && readTime(stamp)
    // A date alone opens an entry only in a journal whose first one is opened so.
    const dateAlone = date?.text === stamp && headers[0]?.time === undefined && (headers.length > 0 || index === 0)
    if (time || dateAlone || LIKE_A_STAMP.test(stamp))
      headers.push({ start: index, end: index + whole.length, stamp, date: ofPath ?? date, time })
  }
  return headers
}

/** jrnl ends a starred entry's first line with ` *`, and keeps the `*` that may have been typed in front to ask for it. */
function withoutStar(text: string): { text: string; starred: boolean } {
  const first = text.split('\n', 1)[0] ?? ''
  if (!/(?:^| )\*$/.test(first.trimEnd())) return { text, starred: false }
  const title = first.trimEnd().slice(0, -1).trimEnd()
  return { text: title.replace(/^\*(?=[^*]*$)/, '') + text.slice(first.length), starred: true }
}

/** Reads the text if it is a jrnl journal, and says whether it was. */
export function readJrnlText(file: SourceFile, text: string, harvest: Harvest): boolean {
  const ofPath = dayOfPath(file.path)
  const markdown = ['.md', '.markdown', '.org'].includes(extensionOf(file.path))
  const before = (headers: Header[]) => text.slice(0, headers[0]?.start).trim()
  let headers = headersOf(text, BRACKETED, ofPath)
  if (headers.length === 0 && !markdown) headers = headersOf(text, BARE, ofPath)
  // A few lines of title may stand above a journal. Below more, or a day's own sentences, timestamps are something pasted in.
  const { name } = posix.parse(file.path)
  const title = before(headers)
  const isDaysPage = findDate(name)?.text === name && /[.:!?。：！？]$/m.test(title)
  const titleLines = markdown || isDaysPage ? 0 : 5
  const isJournal = extensionOf(file.path) === '.journal' || (title.match(/.+/g)?.length ?? 0) <= titleLines
  if (headers.length === 0 || !isJournal) return false

  const base = { format: 'jrnl', source: file.label } as const
  if (title && ofPath) harvest.add({ ...base, date: ofPath, text: title })
  else if (title) harvest.skip(file.label, `text before the first entry has no date: ${excerpt(title)}`)
  const firstInMinute = new Map<string, string>()
  headers.forEach(({ end, stamp, date, time: exact }, at) => {
    // jrnl's JSON has no seconds. To be known as the same entry there, one keeps its own only if it shares its minute.
    const minute = `${date?.text} ${exact?.slice(0, 5)}`
    if (!firstInMinute.has(minute)) firstInMinute.set(minute, stamp)
    const time = firstInMinute.get(minute) === stamp ? exact?.slice(0, 5) : exact
    const entry = withoutStar(text.slice(end, headers[at + 1]?.start))
    if (date && (time || !LIKE_A_STAMP.test(stamp)))
      harvest.add({ ...base, date, time, starred: entry.starred, text: trimLines(entry.text) })
    else harvest.skip(file.label, `no such date or time; the entry begins ${excerpt(entry.text)}`, stamp)
  })
  return true
}

export function readJrnlEntry(entry: Fields, number: number, file: SourceFile, harvest: Harvest): void {
  const written = textIn(entry.date).trim()
  const date = dateField(written)
  const text = trimLines(plainLines([textIn(entry.title), textIn(entry.body)].join('\n')))
  const problem = wordsProblem(entry, 'title', 'body')
  if (!date || problem) {
    harvest.skip(
      file.label,
      problem ?? `its "date" is missing or no date; it begins ${excerpt(text)}`,
      `entry ${number}`,
    )
    return
  }
  const typedTime = textIn(entry.time).trim()
  const time = readTime(typedTime) ?? timeBeside(date, written)
  harvest.add({
    format: 'jrnl',
    source: file.label,
    date,
    time,
    text,
    tags: textsIn(entry.tags),
    details: typedTime && !time ? [`Time: ${typedTime}`] : [],
    starred: entry.starred === true,
  })
}
