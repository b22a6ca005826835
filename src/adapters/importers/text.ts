/** Markdown, Org and plain text: a page a day, or a whole diary in one file. */
import { posix } from 'node:path'
import { parseNote } from '../../document/note.ts'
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
import { isPrivateNote } from '../../journal/privacy.ts'
import { dateLines } from './date-lines.ts'
import type { Harvest, ReadOptions } from './harvest.ts'
import { linkedFiles } from './links.ts'
import type { SourceFile, Tree } from './source.ts'
import type { Vault } from './vault.ts'

const NO_DATE = 'no date in its name, front matter or first line; give one with --date, or use --mtime'

/** Text between two rules is front matter only if it opens with a key. */
function splitFrontMatter(text: string): { yaml?: string; body: string } {
  const opening = /^\s{0,20}---[ \t]*\n(?=\s{0,20}(?:#.{0,200}\n){0,9}[^\n:]{1,80}:\s)/.exec(text)?.[0]
  const rest = text.slice(opening?.length)
  const closing = opening ? /\n(?:---|\.\.\.)[ \t]*(?:\n|$)/.exec(rest) : null
  return closing
    ? { yaml: rest.slice(0, closing.index), body: rest.slice(closing.index + closing[0].length) }
    : { body: text }
}

/** The value of the first top-level line with one of the keys. */
function property(yaml: string | undefined, keys: string): string {
  const value = new RegExp(`^["']?(?:${keys})["']?[ \\t]?:(.{1,200})$`, 'im').exec(yaml ?? '')?.[1] ?? ''
  return value.trim().replace(/^(["'])(.*)\1$/, '$2')
}

const wholeDate = (text: string) => (findDate(text)?.text === text ? findDate(text) : undefined)

/** The date that the file carries outside its text: in its name, or else in its front matter. */
function ownDate(file: SourceFile, yaml: string | undefined, vault?: Vault): Pick<Draft, 'date' | 'time'> | undefined {
  const stamp = property(yaml, 'date|created|created_at|day')
  const stated = dateField(stamp) ?? wholeDate(property(yaml, 'title'))
  const { name } = posix.parse(file.path)
  const inVault = vault?.dayOf(file.path)
  const named = inVault ? exactDate(inVault) : findDate(name)
  const date = named ? narrowed(named, (day) => day === stated?.day) : stated
  if (!date) return undefined
  const statedTime = stated && (date === stated || date.day === stated.day) ? timeBeside(stated, stamp) : undefined
  return { date, time: statedTime ?? (named && timeBeside(named, name)) }
}

function lastResort(file: SourceFile, { date, mtime, clock }: ReadOptions): WrittenDate | undefined {
  const day = date ?? (mtime ? clock.localAt(file.modified).date : undefined)
  return findDate(file.path) ?? (day ? exactDate(day) : undefined)
}

/** `2024-03-01 Trip to the coast.md` has a title, and so has `Trip to the coast.md`. */
function titleInName(file: SourceFile, text: string): string | undefined {
  const { name } = posix.parse(file.path)
  const title = name.replace(findDate(name)?.text ?? '', '').replace(/^[\s_,.-]+|[\s_,.-]+$/g, '')
  const isWords = /\p{L} \p{L}|\p{Lu}\p{Ll}|\p{Lo}{2}/u.test(title.replace(WEEKDAY, ''))
  return isWords && !text.includes(title) ? title : undefined
}

/** An empty Logseq page is one bare bullet, and front matter that only names the day says nothing either. */
const isBlank = (body: string, yaml = '') =>
  !/[^\s*-]/.test(body) && !/^(?!(?:date|created|created_at|day|title):)(?![^:\n]*:[ \t]*$).*\S/im.test(yaml)

export function readText(file: SourceFile, text: string, tree: Tree, vault: Vault | undefined, harvest: Harvest): void {
  const { yaml, body } = splitFrontMatter(text)
  const format = vault?.format ?? (/(?:^|\/)journals\/\d{4}_\d\d_\d\d\.\w+$/.test(file.path) ? 'logseq' : 'text')
  const isPrivate = yaml !== undefined && isPrivateNote(parseNote(Buffer.from(`---\n${yaml}\n---\n`)))
  const add = (words: string, rest: Pick<Draft, 'date'> & Partial<Draft>) => {
    const text = trimLines(words)
    const attachments = linkedFiles(text, file, tree)
    harvest.add({ format, source: file.label, text, attachments, private: isPrivate, ...rest })
  }
  const label = property(yaml, 'mood') || (/^[ \t-]{0,8}mood:: ?(.{1,80})$/im.exec(body)?.[1]?.trim() ?? '')
  const page = { frontMatter: yaml, mood: label ? { label } : undefined }
  const own = ownDate(file, yaml, vault)
  const lines = dateLines(body)
  if (body.includes('<!-- trace:ai:headline -->') && body.includes('<!-- trace:user:journal -->'))
    harvest.warnings.push(
      "some files are etrace notes, whose AI text comes in as the person's; to move a journal, use export --format json",
    )

  // In an app's daily note, a date on a line of its own is something that the day's text mentions.
  if (lines.length < 2 || (own && format !== 'text')) {
    const opening = lines[0] && body.slice(0, lines[0].start).trim() === '' ? lines[0] : undefined
    const date = own?.date ?? opening?.date ?? lastResort(file, harvest.options)
    if (isBlank(body, yaml)) harvest.skip(file.label, 'empty')
    else if (!date) harvest.skip(file.label, NO_DATE)
    else
      add(body, {
        ...page,
        date,
        time: own ? own.time : opening?.time,
        title: vault?.dayOf(file.path) ? undefined : titleInName(file, text),
      })
    return
  }

  const ahead = body.slice(0, lines[0]?.start)
  if (own && !isBlank(ahead, yaml)) add(ahead, { ...own, frontMatter: yaml })
  else if (ahead.trim() || yaml)
    harvest.skip(file.label, `text before the first date line has no date: ${excerpt(ahead.trim() || (yaml ?? ''))}`)
  lines.forEach(({ end, date, time, title }, at) => {
    add(body.slice(end, lines[at + 1]?.start), { date, time, title })
  })
}
