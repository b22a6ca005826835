/** The ways to search other than by words: a regular expression, a pattern, a tracker. */
import { EtraceError, messageOf } from '../../core/errors.ts'
import { findMatches } from '../patterns/match.ts'
import type { Pattern } from '../patterns/pattern.ts'
import { frontMatterMentions, isTracked, mentionsIn } from '../trackers/mentions.ts'
import { trackerLabel, trackerName } from '../trackers/names.ts'
import { foldForSearch } from './folding.ts'
import type { Finder } from './search.ts'
import { type DayText, FRONT_MATTER } from './texts.ts'

/** The line of each offset, for offsets that never go back, in one pass over the text. */
function lineCounter(text: string): (offset: number) => number {
  let line = 0
  let lineEnd = text.indexOf('\n')
  return (offset) => {
    for (; lineEnd >= 0 && lineEnd < offset; line++) lineEnd = text.indexOf('\n', lineEnd + 1)
    return line
  }
}

function compile(source: string): RegExp {
  try {
    // Unicode mode refuses the harmless `\#` and `\-`, so it is used only where it is needed.
    return new RegExp(source, /\\[pPu]\{|[\ud800-\udbff]/.test(source) ? 'iu' : 'i')
  } catch (error) {
    const cause = messageOf(error).split(': ').at(-1)?.toLowerCase()
    const hint = 'put a backslash before a character that is meant as it is, or leave out --regex'
    throw new EtraceError('invalid_input', `query: is not a regular expression (${cause})`, hint)
  }
}

/** Tries each line as it is written, then without its accents. */
export function regexFinder(source: string): Finder {
  const regex = compile(source)
  const matchIn = (line: string) =>
    regex.exec(line) ?? (/[\u0080-\uffff]/.test(line) ? regex.exec(foldForSearch(line)) : null)
  return (text) =>
    text.split('\n').flatMap((content, line) => {
      const match = content !== '' && matchIn(content)
      return match ? [{ line, found: match[0] }] : []
    })
}

export const patternFinder =
  (pattern: Pattern): Finder =>
  (text, block) => {
    const lineOf = lineCounter(text)
    return (block === FRONT_MATTER ? [] : findMatches(pattern, text)).map(({ start, end, captures }) => ({
      line: lineOf(start),
      lastLine: lineOf(end - 1),
      found: text.slice(start, end),
      captures,
    }))
  }

/** `#Robin`, `@robin` and `[[Robin]]` each name all three, and `work` also names `#work/email`. */
function namedBy(typed: string): (name: string) => boolean {
  const wanted = `${foldForSearch(trackerName(typed).replace(/^@/, ''))}/`
  return (name) => {
    const path = `${foldForSearch(name)}/`
    return path.startsWith(wanted) || path.startsWith(`@${wanted}`)
  }
}

export function hasTrackers(typed: string[]): (day: DayText) => boolean {
  const tests = typed.map(namedBy)
  return (day) => tests.every((test) => day.trackers.some(test))
}

/** Leaves nothing to search in the days that lack one of the trackers. */
export function onlyWithTrackers(texts: DayText[], typed: string[]): DayText[] {
  const has = hasTrackers(typed)
  return texts.map((day) => (has(day) ? day : { ...day, passages: [] }))
}

/** The lines that mention any of the trackers. */
export function trackerFinder(typed: string[]): Finder {
  const tests = typed.map(namedBy)
  return (text, block) => {
    const hits = (block === FRONT_MATTER ? frontMatterMentions(text, 0) : mentionsIn(text, 0))
      .filter((mention) => isTracked(mention) && tests.some((test) => test(mention.name)))
      .map((mention) => ({ line: mention.line ?? 0, found: mention.link ? mention.name : trackerLabel(mention) }))
    return hits.filter((hit, at) => hit.line !== hits[at - 1]?.line)
  }
}
