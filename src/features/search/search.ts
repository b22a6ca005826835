/** Runs a finder over the notes' texts, counting every match and keeping the first few. */
import type { Day } from '../../core/days.ts'
import type { DayText } from './texts.ts'

/** Lines count from 0 in the text that was searched. */
export interface Hit {
  line: number
  lastLine?: number
  /** What matched, where the query does not spell it out. */
  found?: string
  captures?: Record<string, string>
}

/** The hits in one block's text, in order. */
export type Finder = (text: string, block: string) => Hit[]

export interface Match {
  date: Day
  block: string
  /** 0 for a remark of `pad log`, which is in no note. */
  line: number
  text: string
  captures?: Record<string, string>
}

/** `add` takes the days newest first, and `outcome` is what was found in them. */
export function startSearch(find: Finder, limit: number) {
  const matches: Match[] = []
  const found = new Set<string>()
  const counts = { total: 0, days: 0, withheld: 0 }
  function add({ date, passages, withheld }: DayText): void {
    const before = counts.total
    for (const passage of passages) {
      const hits = find(passage.text, passage.block)
      counts.total += hits.length
      if (hits.length === 0 || matches.length === limit) continue
      const { block, line: firstLine } = passage
      const lines = (passage.whole ?? passage.text).split('\n')
      for (const hit of hits.slice(0, limit - matches.length)) {
        const text = lines.slice(hit.line, (hit.lastLine ?? hit.line) + 1).map((line) => line.trim())
        const { captures } = hit
        matches.push({
          date,
          block,
          line: firstLine && firstLine + hit.line,
          text: text.join(' '),
          ...(captures && { captures }),
        })
        if (hit.found?.trim()) found.add(hit.found)
      }
    }
    if (counts.total > before) counts.days += 1
    if (withheld) counts.withheld += 1
  }
  return { add, outcome: () => ({ ...counts, matches, found: [...found] }) }
}
