/** Finds the daily notes in a folder that the person keeps already. It only reads, and believes files over settings. */

import { dirname, join, posix } from 'node:path'
import type { Day } from '../../core/days.ts'
import { EtraceError } from '../../core/errors.ts'
import { originalOf } from '../../document/copies.ts'
import { templateIn } from '../../document/own-template.ts'
import { ANY_FOLDERS, ANY_TITLE, notePathProblem, notePaths } from '../../journal/paths.ts'
import { namesIn, readIfAny, statIfAny } from '../../store/disk.ts'
import { directoriesFrom, evictedFile } from '../../store/note-files.ts'
import { type AppSetting, appSettings, asOnDisk } from './apps.ts'
import { earlierTemplateLines } from './earlier-templates.ts'
import { type DatedFile, datedFiles, type Family, familiesOf, localeOf } from './families.ts'

export interface Survey {
  note_path: string
  other_note_paths: string[]
  note_locale: string
  template_file?: string
  template_block?: string
  template_lines: string[]
  /** The template's text. */
  template?: string
  /** The daily notes, ascending by day. */
  notes: Family['notes']
  /** What was found and is not read, in words. */
  unread: string[]
}

const ARCHIVE = /archiv|arquiv|\b(old|older|past|previous|attic)\b|归档|存档/i
const DAILY = /dail(y|ies)|journal|diar(y|ies|io)|tagebuch|\bdays?\b|日记|日志|日記/i
/** Folders whose files are often named by a date without being that day's note. */
const OTHER_KIND =
  /meeting|templat|weekl|monthl|yearl|quarterl|project|people|clipping|readwise|attachment|backup|trash|_posts|\bblog/i
/** Fewer files than this make no habit. */
const HABIT = 3

const literalOf = (pattern: string) =>
  pattern.replace(/\{[^{}]*\}/g, (format) => format.match(/\[.*?\]|\//g)?.join('') ?? '')
const folderOf = ({ pattern }: Family) => posix.dirname(literalOf(pattern))
const topOf = (family: Family) => folderOf(family).split('/')[0]
/** The last step of a pattern, which may start inside braces. */
const nameOf = (pattern: string) => pattern.replace(/^.*\//, '').replace(/^[^{]*\}/, '{$&')
const isTitled = ({ pattern }: Family) => /\p{L}{2}/u.test(literalOf(nameOf(pattern)).replace(/\.\w+$/, ''))
const firstOf = ({ notes }: Family) => notes[0]?.day ?? ''
const lastOf = ({ notes }: Family, today = '9999') => notes.findLast(({ day }) => day <= today)?.day ?? ''

/** The title after a daily note's date, as in `2026-03-02 At the lake.md`. */
const TITLE = /(?<=(?:^|\/)\d{4}[-_.]?\d\d[-_.]?\d\d)[ _-][^/]*(?=\.\w+$)/

/** Each family's pattern is that of a note with no title, which is what a new one gets. */
function titledFamilies(files: DatedFile[], locale: string): Family[] {
  const titled = files.filter(({ path }) => TITLE.test(path) && !originalOf(path))
  const untitled = (path: string) => path.replace(TITLE, '')
  const withoutTitles = titled.map((file) => ({ ...file, path: untitled(file.path) }))
  return familiesOf(withoutTitles, [], locale).map((family) => {
    const days = new Map(family.notes.map(({ path, day }) => [path, day]))
    const notes = titled.flatMap(({ path }) => [days.get(untitled(path)) ?? []].flat().map((day) => ({ path, day })))
    return { ...family, notes, withTitles: family.pattern.replace(/\.\w+$/, `${ANY_TITLE}$&`) }
  })
}

function belongs(family: Family, main: Family, counted: Set<Day>): boolean {
  if (family.setting) return true
  const folder = folderOf(family)
  const isNear = topOf(family) === topOf(main) || ARCHIVE.test(folder) || DAILY.test(folder)
  const isApart = lastOf(family) < firstOf(main) || firstOf(family) > lastOf(main)
  if (nameOf(family.pattern) === nameOf(main.pattern)) return isNear || isApart || folder === '.'
  if (ARCHIVE.test(folder) && !family.rival && !isTitled(family)) return true
  // Another spelling counts where the person changed their format, and not where it runs beside their notes.
  const shared = family.notes.filter(({ day }) => counted.has(day)).length
  if (family.rival || shared > Math.max(family.notes.length / 4, Number(family.notes.length > 1))) return false
  return isTitled(family) ? isNear && isApart && family.notes.length >= HABIT : isNear
}

/** Notes with titles of their own are a family where they stand in for untitled ones, not beside them as meetings do. */
function withTitled(families: Family[], dated: DatedFile[], apps: AppSetting[], locale: string): Family[] {
  const habits = families.filter((family) => family.setting || family.notes.length >= HABIT)
  const taken = new Set(habits.flatMap(({ notes }) => notes.map(({ path }) => path)))
  const days = new Set(habits.flatMap(({ notes }) => notes.map(({ day }) => day)))
  const loose = dated.filter(({ path }) => !taken.has(path))
  const titled = titledFamilies(loose, locale).filter(
    (family) =>
      family.notes.length >= HABIT &&
      family.notes.filter(({ day }) => days.has(day)).length <= family.notes.length / 4 &&
      (days.size === 0 || DAILY.test(folderOf(family)) || apps.some(({ pattern }) => pattern === family.pattern)),
  )
  const paths = new Set(titled.flatMap(({ notes }) => notes.map(({ path }) => path)))
  return [...families.filter(({ notes }) => !notes.every(({ path }) => paths.has(path))), ...titled]
}

/** The families that are daily notes. */
function dailyFamilies(families: Family[], given: Family | undefined): Family[] {
  const likely = families.filter((family) => family.setting || !OTHER_KIND.test(literalOf(family.pattern)))
  const weight = (family: Family) =>
    family.notes.length * (family.setting || DAILY.test(folderOf(family)) ? 10 : 1) * (isTitled(family) ? 1 : 2)
  const sorted = likely.sort((a, b) => weight(b) - weight(a))
  const main = given ?? sorted.find((family) => family.setting || !isTitled(family) || family.notes.length >= HABIT)
  if (!main) return []
  const counted = new Set(main.notes.map(({ day }) => day))
  return [main, ...sorted.filter((family) => family !== main && belongs(family, main, counted))]
}

/** Where the latest notes are. One at the top of a vault was made by following a link. */
function currentOf(families: Family[], today: Day): Family | undefined {
  const isStray = (family: Family) =>
    !family.setting && (ARCHIVE.test(folderOf(family)) || (folderOf(family) === '.' && family.notes.length === 1))
  const latest = families.toSorted(
    (a, b) => Number(lastOf(b, today) > lastOf(a, today)) - Number(lastOf(b, today) < lastOf(a, today)),
  )
  return latest.find((family) => !isStray(family)) ?? latest[0]
}

/** The same name anywhere below the pattern's own folder, so that a note still counts once it is filed away. */
function widened(pattern: string, strangers: string[], locale: string): string {
  const top = /^[^{]*\//.exec(pattern)?.[0]
  const wide = `${top}${ANY_FOLDERS}/${nameOf(pattern)}`
  return !top || notePathProblem(wide, true) || strangers.some(notePaths(wide, locale).dayOf) ? pattern : wide
}

/** Obsidian's setting may leave out `.md`, and the folder too. */
function templateOf(settings: (AppSetting | undefined)[], paths: string[]): string | undefined {
  const names = settings.flatMap(
    (setting) =>
      setting?.template
        ?.normalize()
        .toLowerCase()
        .replace(/(\.md)?$/, '.md') ?? [],
  )
  const find = (test: (path: string) => boolean) => paths.find((path) => test(path.normalize().toLowerCase()))
  return names.flatMap((name) => find((path) => path === name) ?? find((path) => path.endsWith(`/${name}`)) ?? [])[0]
}

function logseqTemplateOf(root: string, settings: AppSetting[], paths: string[]) {
  const template_block = settings.find(({ block }) => block)?.block
  const holdsIt = (path: string) => templateIn(readIfAny(join(root, path)), template_block)
  const template_file = template_block && paths.toReversed().find(holdsIt)
  return template_file ? { template_file, template_block } : {}
}

/** Weeks start on Sunday in Moment's English, and on Monday in British English. */
function weekLocale({ pattern, notes }: Family, locale: string): string {
  const fits = (each: string) => {
    const { pathOf } = notePaths(pattern, each)
    return notes.slice(-60).filter(({ path, day }) => pathOf(day) === path).length
  }
  return locale === 'en' && fits('en-GB') > fits('en') ? 'en-GB' : locale
}

function described(paths: string[], kind: string, why: string): string[] {
  return paths.length === 0
    ? []
    : [`${paths.length} ${kind}${paths.length > 1 ? 's' : ''}, such as ${paths[0]}: ${why}`]
}

function vaultAround(root: string): string[] {
  const parent = dirname(root)
  if (parent === root) return []
  return ['.obsidian', 'logseq/config.edn'].some((name) => statIfAny(join(parent, name)))
    ? [
        `this folder is part of the vault ${parent}; adopt that one to use its template, and to keep etrace's files out of this folder`,
      ]
    : vaultAround(parent)
}

/** Undefined if the folder has no daily notes and belongs to no app. `typedPath` is the person's own word. */
export function surveyFolder(root: string, today: Day, typedPath?: string): Survey | undefined {
  const notePath = typedPath && asOnDisk(root, typedPath)
  const unread: string[] = []
  const apps = appSettings(root, (problem) => unread.push(problem))
  const paths = directoriesFrom(root, '')
    .filter((directory) => !/^(logseq|etrace)\//.test(directory))
    .flatMap((directory) => namesIn(join(root, directory)).map((name) => directory + name))
    .map((path) => evictedFile(path) ?? path)
    .filter((path) => !posix.basename(path).startsWith('.'))
    .sort()
  const texts = paths.filter((path) => /\.(md|markdown|txt)$/i.test(path))
  const given = notePath === undefined ? undefined : notePaths(notePath)
  const dated = datedFiles(
    texts.filter((path) => !given?.dayOf(path)),
    apps,
  )
  const stated = texts.flatMap((path) => [given?.dayOf(path) ?? []].flat().map((day) => ({ path, days: [day] })))
  const locale = localeOf([...stated, ...dated])
  const own = notePath === undefined ? [] : [{ pattern: notePath, format: '' }]
  const families = withTitled(familiesOf([...stated, ...dated], [...own, ...apps], locale), dated, apps, locale)
  const chosen = families.find(({ pattern }) => pattern === notePath)
  const daily = notePath === undefined || chosen ? dailyFamilies(families, chosen) : []
  const current = chosen ?? currentOf(daily, today)
  const org = datedFiles(
    paths.filter((path) => /\.org$/i.test(path)),
    [],
  ).map(({ path }) => path)
  if (!current && apps.length === 0 && org.length === 0) return undefined
  const doubtful = daily.find(({ rival }) => rival)
  if (doubtful) {
    const problem = `dir: names such as ${doubtful.notes[0]?.path} could have the day or the month first`
    const hint = `say which: --note-path "${doubtful.pattern}" or --note-path "${doubtful.rival}"`
    throw new EtraceError('invalid_input', [...unread, problem], hint)
  }

  const notes = daily.flatMap((family) => family.notes).sort((a, b) => (a.day < b.day ? -1 : 1))
  const counted = new Set(notes.map(({ path }) => path))
  const strangers = dated.map(({ path }) => path).filter((path) => !counted.has(path))
  const note_path = notePath ?? current?.pattern ?? apps[0]?.pattern ?? 'journal/{YYYY-MM-DD}.md'
  const patterns = daily.flatMap(({ pattern, withTitles }) => [pattern, withTitles ?? []].flat())
  const others = new Set(patterns.map((pattern) => widened(pattern, strangers, locale)))
  others.delete(note_path)
  unread.push(
    ...(apps.length === 0 ? vaultAround(root) : []),
    ...described(org, 'Org file', 'etrace reads only Markdown'),
    ...described(
      strangers,
      'other dated file',
      'not taken for a daily note; other_note_paths in trace.toml can add it',
    ),
  )
  const { template_file, template_block } = {
    template_file: templateOf([current?.setting, ...apps], texts),
    ...logseqTemplateOf(root, apps, texts),
  }
  const template = template_file && templateIn(readIfAny(join(root, template_file)), template_block)
  return {
    note_path,
    other_note_paths: [...others],
    note_locale: current ? weekLocale(current, locale) : 'en',
    template_file,
    template_block,
    template,
    template_lines: earlierTemplateLines(root, notes, template ?? '', locale),
    notes,
    unread,
  }
}
