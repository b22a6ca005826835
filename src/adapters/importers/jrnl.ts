/** jrnl's journal file, its folder of days and its JSON. */
import { dateField, dayFrom, exactDate, readTime, timeBeside, type WrittenDate } from '../../features/imports/dates.ts'
import { excerpt, plainLines, trimLines } from '../../features/imports/entry.ts'
import { dateLines } from './date-lines.ts'
import { type Fields, textIn, textsIn, wordsProblem } from './fields.ts'
import type { Harvest } from './harvest.ts'
import { extensionOf, isSmall, type SourceFile, textPieces } from './source.ts'
import { isNamedAsDay } from './text.ts'

interface Header {
  start: number
  end: number
  stamp: string
  date?: WrittenDate
  time?: string
}

const BRACKETED = /(?<=^|\n)[ \t]{0,3}\[([^[\]\n]{4,60})\](?!\(|:)[ \t]?/g
/** Version 1 wrote no brackets. */
const UNBRACKETED = /(?<=^|\n)(\d{4}-\d\d-\d\d \d\d:\d\d(?::\d\d)?(?: [AP]M)?) (?=\S)/gi
const LIKE_A_STAMP = /^\d{1,4}[-/.]\d\d?[-/.]\d{1,4}[ T]\d\d?:\d\d/

/** In a folder journal the path gives the day, and a header may hold only a time. */
function dayOfPath(path: string): WrittenDate | undefined {
  const [, year, month, date] = /(?:^|\/)(\d{4})\/(\d\d)\/(\d\d)\.txt$/i.exec(path) ?? []
  const day = dayFrom(year, month, date)
  return day ? exactDate(day) : undefined
}

function headersOf(text: string, pattern: RegExp, ofPath?: WrittenDate, first?: Header): Header[] {
  const headers: Header[] = []
  for (const { 0: whole, 1: stamp = '', index } of text.matchAll(pattern)) {
    const date = dateField(stamp)
    const time = date ? timeBeside(date, stamp) : ofPath && readTime(stamp)
    // A date alone opens an entry only in a journal whose first one is opened so.
    const opener = first ?? headers[0]
    const dateAlone = date?.text === stamp && opener?.time === undefined && (opener !== undefined || index === 0)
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

/** Reads the file if `text`, its opening, is a jrnl journal's, and says whether it was. */
export async function readJrnlText(file: SourceFile, text: string, harvest: Harvest): Promise<boolean> {
  const ofPath = dayOfPath(file.path)
  const markdown = ['.md', '.markdown', '.org'].includes(extensionOf(file.path))
  const [bracketed, unbracketed] = [
    headersOf(text, BRACKETED, ofPath),
    markdown ? [] : headersOf(text, UNBRACKETED, ofPath),
  ]
  // A journal has one kind of timestamp, that of its first entry. The other kind was pasted in.
  const headers = (unbracketed[0]?.start ?? Infinity) < (bracketed[0]?.start ?? Infinity) ? unbracketed : bracketed
  // A few lines of title may stand above a journal. Below more, or a day's own words, timestamps are pasted in too.
  const title = text.slice(0, headers[0]?.start ?? 0).trim()
  const isDaysPage =
    !ofPath &&
    ((isNamedAsDay(file.path) && /[.:!?。：！？]$|(?: \S+){3}/m.test(title)) ||
      dateLines(title).some(({ form }) => form !== 'mention'))
  const titleLines = markdown || isDaysPage ? 0 : 5
  const isJournal = extensionOf(file.path) === '.journal' || (title.match(/.+/g)?.length ?? 0) <= titleLines
  if (headers.length === 0 || !isJournal) return false

  const base = { format: 'jrnl', source: file.label } as const
  if (title && ofPath) harvest.add({ ...base, date: ofPath, text: title })
  else if (title) harvest.skip(file.label, `text before the first entry has no date: ${excerpt(title)}`)
  const firstInMinute = new Map<string, string | undefined>()
  function add({ stamp, date, time: exact }: Header, words: string): void {
    // jrnl's JSON has no seconds. To be known as the same entry there, one keeps its own only if it shares its minute.
    const minute = `${date?.text} ${exact?.slice(0, 5)}`
    if (!firstInMinute.has(minute)) firstInMinute.set(minute, exact)
    const time = firstInMinute.get(minute) === exact ? exact?.slice(0, 5) : exact
    const entry = withoutStar(words)
    if (date && (time || !LIKE_A_STAMP.test(stamp)))
      harvest.add({ ...base, date, time, starred: entry.starred, text: trimLines(entry.text) })
    else harvest.skip(file.label, `no such date or time; the entry begins ${excerpt(entry.text)}`, stamp)
  }

  let open: { header?: Header; words: string } = { words: '' }
  for await (const piece of isSmall(file) ? [text] : textPieces(file)) {
    let done = 0
    for (const header of headersOf(
      piece,
      headers === unbracketed ? UNBRACKETED : BRACKETED,
      ofPath,
      open.header && headers[0],
    )) {
      if (open.header) add(open.header, open.words + piece.slice(done, header.start))
      open = { header, words: '' }
      done = header.end
    }
    open.words += piece.slice(done)
  }
  if (open.header) add(open.header, open.words)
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
