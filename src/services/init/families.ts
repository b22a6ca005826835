/** Sorts a folder's dated files by the pattern that their paths follow. */
import { posix } from 'node:path'
import { addDays, type Day } from '../../core/days.ts'
import { dayFormatter, monthsIn } from '../../core/moment.ts'
import { groupBy } from '../../core/order.ts'
import { dayFrom, findDate } from '../../features/imports/dates.ts'
import { ANY_FOLDERS, notePathProblem, notePaths } from '../../journal/paths.ts'
import type { AppSetting } from './apps.ts'

export interface DatedFile {
  path: string
  /** Two if the day and the month could be either way round. */
  days: Day[]
}

export interface Family {
  pattern: string
  /** Ascending by day. */
  notes: { path: string; day: Day }[]
  /** The app's setting that names it. */
  setting?: AppSetting
  /** A pattern that fits as well and gives other days. */
  rival?: string
  /** The pattern that reads these notes, where each has a title of its own. */
  withTitles?: string
}

const LOCALES = 'de fr es it pt pt-BR nl sv da nb fi pl cs sk hu ro tr ru uk el id ca zh ja ko'.split(' ')
const NAMES = ['MMMM', 'MMM', 'dddd', 'ddd']
const NUMBERS = 'YYYY MM DD M D YYYYMMDD YYYYMM MMDD DDMMYYYY MMDDYYYY YYMMDD Do'.split(' ')
const WEEKS = ['ww', 'WW', 'w', 'W', 'gggg', 'GGGG', 'Q', 'YY']
const RUN = /(\d+(?:st|nd|rd|th)?|[\p{L}\p{M}]+)/u
const MOST_FAMILIES = 60
const MOST_GUESSES = 150

const spread = <T>(items: T[], count: number): T[] =>
  items.filter((_, at) => at % Math.ceil(items.length / count) === 0)

/** For `2026/03-March/02 Monday.md`, where no step holds the whole date. */
function dayInSteps(path: string): Day | undefined {
  const [, year, month = '', date] = /(?:^|\/)(\d{4})[-/](\d\d?|\p{L}+)\b[^/]*\/(\d\d?)(?!\d)[^/\d]*$/u.exec(path) ?? []
  return year && dayFrom(year, Number(month) || monthsIn('en')(month), date)
}

export function datedFiles(paths: string[], settings: AppSetting[]): DatedFile[] {
  const named = settings.map(({ format }) => notePaths(`${ANY_FOLDERS}/{${format}}.md`))
  return paths.flatMap((path) => {
    const stated = named.reduce<Day | undefined>((day, each) => day ?? each.dayOf(path), undefined)
    if (stated) return { path, days: [stated] }
    const date = findDate(posix.basename(path))
    if (date) return { path, days: date.day === undefined ? Object.values(date.either) : [date.day] }
    const day = dayInSteps(path)
    return day ? { path, days: [day] } : []
  })
}

const namesOf = (locale: string) => NAMES.map((token) => dayFormatter(token, locale))
const wordsOf = (path: string): string[] => path.normalize('NFC').match(/[\p{L}\p{M}]{2,}(?=.*\.)/gu) ?? []

/** The language in which paths name their months and weekdays. */
export function localeOf(files: DatedFile[]): string {
  const sample = spread(files, 40).map(({ path, days: [day = ''] }) => ({ words: wordsOf(path), day }))
  const fits = (locale: string) => {
    const names = namesOf(locale)
    return sample.filter(({ words, day }) => names.some((name) => words.includes(name(day).replace('.', '')))).length
  }
  const english = fits('en')
  const isCommon = (word: string) => sample.filter(({ words }) => words.includes(word)).length > sample.length / 2
  const varying = sample
    .filter(({ words }) => sample.length < 32 || !words.every(isCommon))
    .filter(({ words }) => words[0])
  // Intl is slow to load, and is not asked where English explains every word that varies.
  if (varying.length <= english) return 'en'
  const best = LOCALES.map((locale) => ({ locale, count: fits(locale) })).sort((a, b) => b.count - a.count)[0]
  return best && best.count > english && best.count >= Math.min(2, sample.length) ? best.locale : 'en'
}

/** The ways to write one step of a path, the likelier first. */
function spellings(step: string, day: Day, locale: string, isFolder: boolean): string[][] {
  const runs = step.split(RUN)
  const tokensFor = (run: string) =>
    (/^\d/.test(run) ? [...NUMBERS, ...WEEKS] : NAMES).filter(
      (token) => dayFormatter(token, locale)(day).replace('.', '') === run.normalize('NFC'),
    )
  const options = runs.map((run, at) => (at % 2 ? tokensFor(run) : []))
  // The number in "01 Daily" only sorts the folder.
  const isTitled = runs.some(
    (run, at) => at % 2 && options[at]?.length === 0 && !/^(\d|w$|week$|q$|[年月]$)/i.test(run),
  )
  return runs.map((run, at) => {
    const isWeek = /^(w|week|kw)$/i.test(runs[at - 2] ?? '') && /^[ _]?$/.test(runs[at - 1] ?? '')
    const fitting = (options[at] ?? []).toSorted((a, b) => (isWeek ? Number(/w/i.test(b)) - Number(/w/i.test(a)) : 0))
    const tokens = fitting.map((token) => `{${token}}`)
    if (!isFolder) return tokens.length > 0 ? tokens : [run]
    return isTitled && !isWeek && run.length !== 4 ? [run, ...tokens] : [...tokens, run]
  })
}

function guesses({ path, days }: DatedFile, locale: string): string[] {
  const { dir, name, ext } = posix.parse(path)
  const steps = [...dir.split('/').filter(Boolean), name]
  return days.flatMap((day) =>
    steps
      .flatMap((step, at) => [
        ...spellings(step, day, locale, at < steps.length - 1),
        [at < steps.length - 1 ? '/' : ext],
      ])
      .reduce((heads, tails) => heads.flatMap((head) => tails.map((tail) => head + tail)).slice(0, MOST_GUESSES), [''])
      .map((pattern) => pattern.replace(/\}([-_., ]*)\{/g, '$1')),
  )
}

function bestPattern(files: DatedFile[], locale: string): Pick<Family, 'pattern' | 'rival'> | undefined {
  // A day past the 12th cannot be taken for a month.
  const unambiguous = files.filter(({ days }) => days.length === 1 && (days[0]?.slice(8) ?? '') > '12')
  const sample = [...spread(files, 24), ...spread(unambiguous, 6), ...files.slice(0, 3), ...files.slice(-3)]
  const models = spread(unambiguous.length > 0 ? unambiguous : files, 2)
  const scored = [...new Set(models.flatMap((file) => guesses(file, locale)))]
    .filter((pattern) => !notePathProblem(pattern))
    .map((pattern) => {
      const { pathOf } = notePaths(pattern, locale)
      const read = sample.map(({ path, days }) => days.find((day) => pathOf(day).normalize() === path.normalize()))
      return { pattern, read, score: read.filter(Boolean).length }
    })
  const [best, ...rest] = scored.sort((a, b) => b.score - a.score)
  const rival = rest.find(
    ({ score, read }) => score === best?.score && read.some((day, at) => day && best.read[at] && day !== best.read[at]),
  )
  return best && { pattern: best.pattern, rival: rival?.pattern }
}

export function familiesOf(files: DatedFile[], settings: AppSetting[], locale: string): Family[] {
  const left = new Set(files)
  const families: Family[] = []
  const claim = (family: Omit<Family, 'notes'>) => {
    const { dayOf } = notePaths(family.pattern, locale)
    const notes = [...left].flatMap((file) => {
      const day = dayOf(file.path)
      return day && left.delete(file) ? { path: file.path, day } : []
    })
    if (notes.length > 0) families.push({ ...family, notes: notes.sort((a, b) => (a.day < b.day ? -1 : 1)) })
    return notes.length > 0
  }
  for (const setting of settings) claim({ pattern: setting.pattern, setting })

  const someDays = Array.from({ length: 84 }, (_, at) => addDays('2001-01-01', at * 5))
  const names = new Set(namesOf(locale).flatMap((name) => someDays.map((day) => name(day).replace('.', ''))))
  const shapeOf = ({ path }: DatedFile) =>
    path.normalize().replace(new RegExp(RUN, 'gu'), (run) => (/^\d/.test(run) || names.has(run) ? '0' : run))
  const shapes = [...groupBy([...left], shapeOf).values()].sort((a, b) => b.length - a.length)
  for (const shape of shapes.slice(0, MOST_FAMILIES)) {
    while (families.length < MOST_FAMILIES) {
      const rest = shape.filter((file) => left.has(file))
      const best = rest.length > 0 && bestPattern(rest, locale)
      if (!best || !claim(best)) break
    }
  }
  return families
}
