import { longDay } from '../core/days.ts'
import { escapeRegex } from '../core/escape.ts'
import { counted } from '../core/wording.ts'
import { foldForSearch, offsetsOf, spansOf } from '../features/search/folding.ts'
import type { Match } from '../features/search/search.ts'
import { termsOf } from '../features/search/words.ts'
import { truncate, widthOf } from '../terminal/text.ts'
import type { Ui, View } from '../terminal/ui.ts'

export interface SearchResult {
  query: string
  mode: 'words' | 'regex' | 'pattern' | 'tag'
  total: number
  days: number
  matches: Match[]
  found: string[]
  withheld: number
}

const MOST_LINES = 3

/** The line with its matches marked. A long one is cut down to the part around the first. */
export function excerpt(text: string, terms: RegExp[], ui: Ui): string {
  const spans = spansOf(text, (folded) => terms.flatMap((term) => offsetsOf(term, folded)))
  const room = MOST_LINES * (ui.width - 10)
  const first = spans[0]?.[0] ?? 0
  const lead = [...text.slice(Math.max(0, first - room), first)].slice(-Math.floor(room / 6)).join('')
  const isCut = lead.length < first && (text.length > room || widthOf(text) > room)
  let at = isCut ? first - lead.replace(/^\S{0,12} /, '').length : 0
  let marked = isCut ? '…' : ''
  for (const [start, end] of spans.filter(([start]) => start < first + room)) {
    marked += text.slice(at, start) + ui.bold(ui.caution(text.slice(start, end)))
    at = end
  }
  return truncate(marked + text.slice(at, at + room + 1), room)
}

export function searchView({ query, mode, total, days, matches, found, withheld }: SearchResult, ui: Ui): View {
  const patterns = mode === 'words' ? termsOf(query) : found.map((text) => escapeRegex(foldForSearch(text)))
  const terms = patterns.map((pattern) => new RegExp(pattern, 'g'))
  const summary = total === 0 ? 'nothing found' : `${counted(total, 'match', 'matches')} on ${counted(days, 'day')}`
  return [
    ui.header(query, summary),
    matches.map(({ date, block, text, captures = {} }, at) => () => [
      date !== matches[at - 1]?.date && ui.section(longDay(date)),
      ui.quote(excerpt(text, terms, ui), block.startsWith('ai:') ? 'ai' : 'person'),
      Object.entries(captures).map(([name, value]) => ui.hang('    ', `${ui.dim(`$${name}`)} ${value}`)),
    ]),
    total > matches.length && ['', ui.remark(`The newest ${matches.length} are shown; --limit ${total} shows all.`)],
    withheld > 0 && ui.remark(`Private text in ${counted(withheld, 'note')} was not searched.`),
  ]
}
