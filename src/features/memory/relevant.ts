/** The memories that matter now: for an agent's context, for the day's view, and for a report. */

import { addDays, type Day, LAST_DAY } from '../../core/days.ts'
import { ascending } from '../../core/order.ts'
import type { Journal } from '../../journal/journal.ts'
import { quotesQuietDay } from '../care/quiet-days.ts'
import { termsIn } from '../recall/terms.ts'
import { namesIn } from './aliases.ts'
import { currentMemories, type Memory, shareable, shown } from './memories.ts'

const CONTEXT_BYTES = 2000
/** A goal shows this many days before its date, while there is still time for it. */
const DAYS_AHEAD = 3
/** One that is longer overdue takes its turn with the other memories. */
const DAYS_PRESSING = 7

const soonestFirst = (a: Memory, b: Memory) => ascending(a.due ?? LAST_DAY, b.due ?? LAST_DAY)
const isDue = ({ kind, due }: Memory, day: Day) =>
  kind === 'goal' && due !== undefined && due <= addDays(day, DAYS_AHEAD)

export const goalsDue = (folder: Journal, day: Day) =>
  shown(
    folder,
    currentMemories(folder).filter((memory) => isDue(memory, day) && !quotesQuietDay(folder, memory)),
  )
    .sort(soonestFirst)
    .map(({ id, text, due = day, by }) => ({ id, text, due, by }))

/** How much of a memory the words have. A term that many memories share counts for less, and a name for most. */
function touchedBy(memories: Memory[], words: string): Memory[] {
  const written = new Set(termsIn(words))
  const terms = memories.map(({ text }) => new Set(termsIn(text)))
  const holders = new Map<string, number>()
  for (const term of terms.flatMap((set) => [...set])) holders.set(term, (holders.get(term) ?? 0) + 1)
  const scored = memories.map((memory, at) => {
    const shared = [...(terms[at] ?? [])].filter((term) => written.has(term))
    const isNamed = namesIn(memory).some((name) => name.every((part) => written.has(part)))
    return { memory, score: shared.reduce((sum, term) => sum + 1 / (holders.get(term) ?? 1), isNamed ? 10 : 0) }
  })
  return scored
    .flatMap((each) => (each.score > 0 ? each : []))
    .sort((a, b) => b.score - a.score)
    .map(({ memory }) => memory)
}

/** Goals that are due, then what the words touch, then the other open goals, for as many as fit. */
export function memoriesFor(folder: Journal, day: Day, words: () => string) {
  const current = currentMemories(folder).reverse()
  const goals = current.filter(({ kind }) => kind === 'goal').sort(soonestFirst)
  const touched = current.length > 0 ? touchedBy(current, words()) : []
  const due = goals.filter((goal) => isDue(goal, day) && (goal.due ?? day) >= addDays(day, -DAYS_PRESSING))
  const others = goals.filter((goal) => !due.includes(goal))
  // Taken in turns, so that many memories of one sort cannot crowd the other out.
  const turns = Array.from({ length: Math.max(touched.length, others.length) }, (_, at) => [others[at], touched[at]])
  const wanted = new Set([...due, ...turns.flat().filter((memory) => memory !== undefined)])
  const memories: Pick<Memory, 'id' | 'kind' | 'text' | 'by' | 'due' | 'aliases'>[] = []
  let isFull = false
  for (const memory of wanted) {
    const { id, kind, text, by, due, aliases } = memory
    const brief = { id, kind, text, by, ...(due && { due }), ...(aliases && { aliases }) }
    const fits = Buffer.byteLength(JSON.stringify({ memories: [...memories, brief] }, null, 2)) <= CONTEXT_BYTES
    if ((isFull && !fits) || shareable(folder, [memory]).length === 0 || quotesQuietDay(folder, memory)) continue
    if (fits) memories.push(brief)
    else isFull = true
  }
  return { memories, ...(isFull && { more_memories: 'etrace memory list' }) }
}
