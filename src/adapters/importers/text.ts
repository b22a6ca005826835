/** Markdown, Org and plain text: a page a day, or a whole diary in one file. */
import { posix } from 'node:path'
import { scalarsOf, splitFrontMatter } from '../../document/front-matter.ts'
import { blockText, isAiBlock, type Note, parseNote } from '../../document/note.ts'
import { isPrivateNote, privacyOf } from '../../document/private.ts'
import { hasPrivateTag } from '../../document/private-marks.ts'
import {
  dateField,
  exactDate,
  findDate,
  narrowed,
  timeBeside,
  WEEKDAY,
  type WrittenDate,
} from '../../features/imports/dates.ts'
import { type Draft, excerpt, trimLines } from '../../features/imports/entry.ts'
import { losesPrivacy, overlaps, ownWords } from '../../features/imports/own-words.ts'
import { type DateLine, dateLines } from './date-lines.ts'
import type { Harvest, ReadOptions } from './harvest.ts'
import { linkedFiles } from './links.ts'
import type { SourceFile, Tree } from './source.ts'
import type { Vault } from './vault.ts'

const NO_DATE = 'no date in its name, front matter or first line; give one with --date, or use --mtime'
const DATE_KEYS = ['date', 'created', 'created_at', 'day']

/** Text between two rules is front matter only if it has a key. */
function frontMatterOf(text: string) {
  const { yaml, body } = splitFrontMatter(text.trimStart())
  const scalars = yaml === '' ? [] : scalarsOf(yaml)
  const keyOf = (path: string[]) => path.join('.').toLowerCase()
  return {
    ...(scalars.length > 0 ? { yaml: yaml.slice(0, -1), body } : { yaml: undefined, body: text }),
    /** The value of the first of these top-level keys that it has. */
    property: (...keys: string[]) => scalars.find(({ path, text }) => text && keys.includes(keyOf(path)))?.text ?? '',
    /** Front matter that only names the day says nothing. */
    saysMore: scalars.some(({ path, text }) => text !== '' && ![...DATE_KEYS, 'title'].includes(keyOf(path))),
  }
}

const wholeDate = (text: string) => (findDate(text)?.text === text ? findDate(text) : undefined)

/** The date that the file carries outside its text: in its name, or else in its front matter. */
function ownDate(file: SourceFile, stamp: string, title: string, vault?: Vault) {
  const stated = dateField(stamp) ?? wholeDate(title)
  const { name } = posix.parse(file.path)
  const inVault = vault?.dayOf(file.path)
  const named = inVault ? exactDate(inVault) : findDate(name)
  const date = named ? narrowed(named, (day) => day === stated?.day) : stated
  if (!date) return undefined
  const statedTime = stated && (date === stated || date.day === stated.day) ? timeBeside(stated, stamp) : undefined
  return { date, time: statedTime ?? (named && timeBeside(named, name)) }
}

/** Whether a file is named after one day, as `2024/03/09.md` is too, and not after a span or the day it was exported. */
export function isNamedAsDay(path: string): boolean {
  const { dir, name } = posix.parse(path)
  const date = findDate(name) ?? findDate(`${dir}/${name}`)
  if (!date || !(name.includes(date.text) || `${dir}/${name}`.endsWith(date.text))) return false
  const rest = name.replace(date.text, ' ')
  return !findDate(rest) && !/(?<![a-z])(?:export(?:ed)?|backup)(?![a-z])/i.test(rest)
}

/** Also where the year's or the month's folder, or only the file, is what was given to import. */
const pathWithYear = ({ origin, path }: SourceFile) =>
  /(?<=[\\/])\d{4}[\\/]\d\d[\\/]\d\d\.(?:md|txt|org|markdown)$/i.exec(origin)?.[0].replaceAll('\\', '/') ?? path

function lastResort(file: SourceFile, { date, mtime, clock }: ReadOptions): WrittenDate | undefined {
  const day = date ?? (mtime ? clock.localAt(file.modified).date : undefined)
  return findDate(pathWithYear(file)) ?? (day ? exactDate(day) : undefined)
}

/** `2024-03-01 Trip to the coast.md` has a title, and so has `Trip to the coast.md`. */
function titleInName(file: SourceFile, text: string): string | undefined {
  const { name } = posix.parse(file.path)
  const title = name.replace(findDate(name)?.text ?? '', '').replace(/^[\s_,.-]+|[\s_,.-]+$/g, '')
  const isWords = /\p{L} \p{L}|\p{Lu}\p{Ll}|\p{Lo}{2}/u.test(title.replace(WEEKDAY, ''))
  return isWords && !text.includes(title) ? title : undefined
}

/** One marker with no heading below it is something that the text talks about. */
const isEtraceNote = ({ blocks }: Note) =>
  blocks.length > 2 || blocks.some(({ bodyStart, contentStart }) => contentStart > bodyStart)

/** The person's words in a note of etrace. What the AI wrote there is listed. */
function withoutAiBlocks(note: Note, file: SourceFile, harvest: Harvest): string {
  const keys = note.blocks.filter((block) => isAiBlock(block) && blockText(note, block.key)).map(({ key }) => key)
  if (keys.length > 0) harvest.skip(file.label, `the AI's blocks are left out: ${keys.join(', ')}`)
  return ownWords(note)
}

const lineCount = (text: string) => text.match(/\n/g)?.length ?? 0

/** For each date line, whether the day's words are private by a tag that stands outside them. */
function privateSections(note: Note, text: string, body: string, lines: DateLine[]): boolean[] {
  const sections = privacyOf(note).passages.filter(({ heading }) => heading)
  const isInSection = (line: number) => overlaps(sections, { line, lastLine: line })
  const ahead = body.slice(0, lines[0]?.start)
  let line = 1 + lineCount(text.slice(0, text.length - body.length) + ahead)
  // A tagged title is meant for all the days, even those whose headings are as large as its own.
  const isTitled = hasPrivateTag(ahead.trim().split('\n', 1)[0] ?? '') && !isInSection(line)
  return lines.map(({ start, end }, at) => {
    const words = body.slice(end, lines[at + 1]?.start)
    const first = line
    line += lineCount(words)
    const isTagged = hasPrivateTag(body.slice(start, end) + words.split('\n', 1)[0])
    return isTitled || isTagged || isInSection(first) || losesPrivacy(note, { line: first, text: words })
  })
}

export function readText(file: SourceFile, text: string, tree: Tree, vault: Vault | undefined, harvest: Harvest): void {
  const note = /private|trace:|\\[xu]/i.test(text) ? parseNote(Buffer.from(text)) : undefined
  const isNote = note !== undefined && isEtraceNote(note)
  const { yaml, body: whole, property, saysMore } = frontMatterOf(text)
  const body = isNote ? withoutAiBlocks(note, file, harvest) : whole
  const format = vault?.format ?? (/(?:^|\/)journals\/\d{4}_\d\d_\d\d\.\w+$/.test(file.path) ? 'logseq' : 'text')
  const isPrivate = (note !== undefined && isPrivateNote(note)) || hasPrivateTag(posix.parse(file.path).name)
  const add = (words: string, rest: Pick<Draft, 'date'> & Partial<Draft>) => {
    const text = trimLines(words)
    const attachments = linkedFiles(text, file, tree)
    harvest.add({ format, source: file.label, origin: file.origin, text, attachments, private: isPrivate, ...rest })
  }
  // An empty Logseq page is one bare bullet.
  const isBlank = (words: string) => !/[^\s*-]/.test(words) && !saysMore
  const own = ownDate(file, property(...DATE_KEYS), property('title'), vault)
  const lines = dateLines(isNote ? whole.slice(0, whole.indexOf('<!--')) : body)
  const ahead = body.slice(0, lines[0]?.start)

  // In a day's own page, a date is something that its text mentions.
  const isDaysPage =
    isNote ||
    isNamedAsDay(pathWithYear(file)) ||
    (own && (format !== 'text' || lines.every(({ form }) => form === 'mention')))
  if (lines.length < 2 || isDaysPage) {
    const isOpening = lines[0]?.form === 'mention' ? ahead.trim() === '' : /^(?:#.*)?$/.test(ahead.trim())
    const opening = (isOpening || isNote) && (own || lines.length < 2) ? lines[0] : undefined
    const date = own?.date ?? opening?.date ?? lastResort(file, harvest.options)
    const label = property('mood') || (/^[ \t-]{0,8}mood:: ?(.{1,80})$/im.exec(body)?.[1]?.trim() ?? '')
    if (isBlank(body)) harvest.skip(file.label, 'empty')
    else if (!date) harvest.skip(file.label, NO_DATE)
    else
      add(body, {
        frontMatter: yaml,
        mood: label ? { label } : undefined,
        date,
        time: own ? own.time : opening?.time,
        title: vault?.dayOf(file.path) ? undefined : titleInName(file, text),
      })
    return
  }

  if (own && !isBlank(ahead)) add(ahead, { ...own, frontMatter: yaml })
  else if (ahead.trim() || yaml) {
    const shown = isPrivate || hasPrivateTag(ahead) ? '' : `: ${excerpt(ahead.trim() || (yaml ?? ''))}`
    harvest.skip(file.label, `text before the first date line has no date${shown}`)
  }
  const hidden = note && !isPrivate ? privateSections(note, text, body, lines) : []
  lines.forEach(({ end, date, time, title }, at) => {
    add(body.slice(end, lines[at + 1]?.start), { date, time, title, private: isPrivate || hidden[at] })
  })
}
