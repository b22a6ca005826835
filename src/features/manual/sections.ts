/** A page of the manual, divided at its headings. */
import { EtraceError } from '../../core/errors.ts'
import { didYouMean } from '../../core/suggest.ts'

export interface Page {
  /** The file's name without `.md`. */
  name: string
  text: string
}

export interface PageSection {
  heading: string
  level: number
  /** From its heading to the next one of any level. */
  text: string
}

export function sectionsOf(page: Page): PageSection[] {
  const sections: PageSection[] = []
  let fenced = false
  for (const line of page.text.split(/(?<=\n)/)) {
    if (line.startsWith('```')) fenced = !fenced
    const [, marks, heading] = (!fenced && /^(#{1,6}) (.+)/.exec(line)) || []
    if (marks && heading) sections.push({ heading: heading.trim(), level: marks.length, text: '' })
    const open = sections.at(-1)
    if (open) open.text += line
  }
  return sections
}

export const titleOf = (page: Page): string => sectionsOf(page)[0]?.heading ?? page.name
export const wordCount = (text: string): number => text.match(/\S+/g)?.length ?? 0

/** Headings are compared by their letters and digits, so that an anchor such as `#exit-codes` finds one too. */
const folded = (heading: string) => heading.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '')

/** The section with that heading, or the only one whose heading holds it, together with its subsections. */
export function readSection(page: Page, heading: string): { heading: string; text: string } {
  const sections = sectionsOf(page)
  const partial = sections.filter((section) => folded(section.heading).includes(folded(heading)))
  const found = partial.find((section) => folded(section.heading) === folded(heading)) ?? (!partial[1] && partial[0])
  if (!found) {
    const headings = (partial.length > 0 ? partial : sections).map((section) => section.heading)
    const cause = partial.length > 0 ? 'has several headings with' : 'has no heading'
    const problem = `heading: ${page.name} ${cause} "${heading}"${didYouMean(heading, headings)}`
    throw new EtraceError('not_found', problem, `choose one of: ${headings.join('; ')}`)
  }
  const later = sections.slice(sections.indexOf(found) + 1)
  const end = later.findIndex((section) => section.level <= found.level)
  const parts = [found, ...(end < 0 ? later : later.slice(0, end))]
  return {
    heading: found.heading,
    text: `${parts
      .map((part) => part.text)
      .join('')
      .trimEnd()}\n`,
  }
}

const wordsIn = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []

/** A word matches the start of another, less a plural's s. One as short as "g" or "ai" must be the whole word. */
const matches = (word: string, other: string) =>
  word.length < 3 ? other === word : other.startsWith(word.replace(/(?<=...)s$/, ''))

/** The sections that hold every word, best first: a word counts most in a heading, then in the page's name. */
export function searchPages(pages: Page[], query: string) {
  const words = wordsIn(query)
  const held = (text: string) => {
    const others = wordsIn(text)
    return words.filter((word) => others.some((other) => matches(word, other))).length
  }
  const found = pages.flatMap((page) =>
    sectionsOf(page)
      .filter(({ text }) => held(`${page.name} ${text}`) === words.length && held(text) > 0)
      .map(({ heading, text }) => {
        const lines = text.split('\n').slice(1)
        const best = lines.reduce((a, b) => (held(b) > held(a) ? b : a), lines.find(Boolean) ?? '')
        const mentions = Math.min(8, lines.filter((line) => held(line) > 0).length)
        const score = 10 * held(heading) + 5 * held(page.name) + 3 * held(best) + mentions
        return { score, match: { page: page.name, heading, text: best.trim() } }
      }),
  )
  return found.sort((a, b) => b.score - a.score).map(({ match }) => match)
}

/** The best section of each of the three pages that say most about a topic. */
export const nearestPages = (pages: Page[], topic: string) =>
  searchPages(pages, topic)
    .filter(({ page }, at, all) => all.findIndex((other) => other.page === page) === at)
    .slice(0, 3)
