/** The agent's summaries of a review's period. */
import { daysBetween } from '../../core/days.ts'
import type { Journal } from '../../journal/journal.ts'
import { summariesBetween } from '../memory/summaries.ts'
import type { Period } from './period.ts'

/** The names grow as the periods shrink: 2026, 2026-03, 2026-W10. */
const levelOf = ({ period }: { period: string }) => period.length

/** The longest first, and none longer than the period. Their quotes stay out: nobody asked for those days' words. */
export function summariesOf(folder: Journal, { from, to }: Period) {
  return summariesBetween(folder, from, to, daysBetween(from, to) + 1)
    .map(({ period, from, to, text, by, stale, withheld }) => ({
      period,
      from,
      to,
      text,
      by,
      stale,
      ...(withheld && { withheld }),
    }))
    .sort((a, b) => levelOf(a) - levelOf(b))
}

export type ToldSummary = ReturnType<typeof summariesOf>[number]

/** Those that no longer one takes in. A week belongs to the month that it starts or ends in. */
export function outermost(summaries: ToldSummary[]): ToldSummary[] {
  const holds = (outer: ToldSummary, inner: ToldSummary) =>
    levelOf(outer) < levelOf(inner) && outer.from <= inner.to && outer.to >= inner.from
  return summaries.filter((summary) => !summaries.some((outer) => holds(outer, summary)))
}
