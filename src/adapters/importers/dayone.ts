/** One entry of a Day One export. */
import { type Clock, parseTimestamp } from '../../core/clock.ts'
import { exactDate } from '../../features/imports/dates.ts'
import { type Attachment, excerpt, plainLines, trimLines } from '../../features/imports/entry.ts'
import { type Fields, fieldsIn, listIn, textIn, textsIn, wordsProblem } from './fields.ts'
import type { Harvest } from './harvest.ts'
import { besideFile, extensionOf, type SourceFile, type Tree } from './source.ts'
import { fixedOffset, wallClock, zoneOffset } from './zones.ts'

const MEDIA = [
  { key: 'photos', folder: 'photos', extensions: ['jpeg', 'jpg', 'png', 'heic', 'gif'] },
  { key: 'videos', folder: 'videos', extensions: ['mp4', 'mov'] },
  { key: 'audios', folder: 'audios', extensions: ['m4a', 'aac', 'mp3'] },
  { key: 'pdfAttachments', folder: 'pdfs', extensions: ['pdf'] },
]
const MEDIA_LINK = /!\[([^[\]\n]{0,500})\]\(dayone-moment:\/(?:\/|[a-z]+\/)([\w-]+)\)/gi
const CODE_OR_ESCAPE = /^```[^\n]*\n[\s\S]*?(?:^```|$(?![\s\S]))|`[^`\n]{1,500}`|\\([-.!#()[\]{}+*_`>~|\\])/gm

/** Day One escapes punctuation that the writer typed plainly. Other backslashes, and those in code, are the writer's. */
const unescaped = (text: string) =>
  text.replaceAll('\u200b', '').replace(CODE_OR_ESCAPE, (code, character) => character ?? code)

/** The entry's zone, else the offset in its timestamp, else the journal's zone. */
function localTime(entry: Fields, clock: Clock) {
  const written = textIn(entry.creationDate).trim()
  if (/^\d{4}-\d\d-\d\d$/.test(written) && parseTimestamp(`${written}T00:00Z`)) return { day: written }
  const stamp = parseTimestamp(written) ?? parseTimestamp(`${written}Z`)
  if (!stamp) return undefined
  const instant = Date.parse(stamp)
  const offset =
    zoneOffset(textIn(entry.timeZone).trim(), instant) ??
    zoneOffset(textIn(fieldsIn(entry.location).timeZoneName), instant) ??
    (fixedOffset(stamp.slice(-6)) || clock.offsetAt(instant) * 60_000)
  return wallClock(instant, offset)
}

function richText(entry: Fields): string {
  try {
    const runs = listIn(fieldsIn(JSON.parse(textIn(entry.richText))).contents)
    return runs.map((run) => textIn(fieldsIn(run).text)).join('')
  } catch {
    return ''
  }
}

/** By identifier. The name depends on the JSON alone, so that a later import of the zip fills the same places. */
function mediaOf(entry: Fields, file: SourceFile, tree: Tree): Map<string, Attachment> {
  const media = MEDIA.flatMap(({ key, folder, extensions }) =>
    listIn(entry[key]).flatMap((each) => {
      const item = fieldsIn(each)
      const stem = textIn(item.md5) || textIn(item.identifier)
      if (!/^[\w-]+$/.test(stem)) return []
      const type = /^[a-z\d]+$/i.exec(textIn(item.type))?.[0]
      let content: SourceFile | undefined
      for (const extension of type ? [type, ...extensions] : extensions)
        content ??= tree.at(besideFile(file, `${folder}/${stem}.${extension}`))
      content ??= tree.named(stem)
      const extension = type ?? (extensionOf(content?.path ?? '').slice(1) || extensions[0])
      return [[textIn(item.identifier) || stem, { name: `${stem}.${extension}`, content }] as const]
    }),
  )
  return new Map(media)
}

function attachmentsOf(text: string, media: Map<string, Attachment>): Attachment[] {
  const unlinked = new Map(media)
  const linked = [...text.matchAll(MEDIA_LINK)].map(({ 0: whole, 1: caption = '', 2: id = '', index }) => {
    unlinked.delete(id)
    const link = { start: index, end: index + whole.length, caption, embedded: true }
    return { name: id, ...media.get(id), link }
  })
  return [...linked, ...unlinked.values()]
}

function detailsOf(entry: Fields): string[] {
  const { placeName, localityName, country } = fieldsIn(entry.location)
  const { conditionsDescription, temperatureCelsius } = fieldsIn(entry.weather)
  const degrees = typeof temperatureCelsius === 'number' && `${Math.round(temperatureCelsius)} °C`
  const lines = {
    Transcript: listIn(entry.audios).map((audio) => plainLines(textIn(fieldsIn(audio).transcription)).trim()),
    Place: [placeName, localityName, country],
    Weather: [conditionsDescription, degrees],
  }
  return Object.entries(lines).flatMap(([name, values]) => {
    const said = [...new Set(textsIn(values))].join(', ')
    return said ? `${name}: ${said}` : []
  })
}

export function readDayOneEntry(entry: Fields, number: number, file: SourceFile, tree: Tree, harvest: Harvest): void {
  const local = localTime(entry, harvest.options.clock)
  const problem = wordsProblem(entry, 'text')
  if (!local || problem) {
    const noDate = `its "creationDate" is missing or no date; it begins ${excerpt(textIn(entry.text))}`
    harvest.skip(file.label, problem ? `entry ${number}: ${problem}` : noDate, local?.day ?? `entry ${number}`)
    return
  }
  const text = trimLines(unescaped(plainLines(textIn(entry.text))) || plainLines(richText(entry)))
  harvest.add({
    format: 'dayone',
    source: file.label,
    id: textIn(entry.uuid) || undefined,
    modified: Date.parse(textIn(entry.modifiedDate)) || undefined,
    date: exactDate(local.day),
    time: entry.isAllDay === true ? undefined : local.time,
    text,
    tags: textsIn(entry.tags),
    details: detailsOf(entry),
    starred: entry.starred === true,
    attachments: attachmentsOf(text, mediaOf(entry, file, tree)),
  })
}
