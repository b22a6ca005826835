/** `data/summaries.jsonl`: the agent's account of a week, a month or a year, and whether it still holds. */
import * as z from 'zod'
import { addDays, type Day, daysBetween, FIRST_DAY, isoWeek } from '../../core/days.ts'
import { refuseIfAny } from '../../core/errors.ts'
import { StoredDay, StoredTimestamp } from '../../core/fields.ts'
import { ascending } from '../../core/order.ts'
import { WITHHELD } from '../../document/private.ts'
import { nextId } from '../../journal/ids.ts'
import { defineLog, type Journal, type Transaction } from '../../journal/journal.ts'
import { without } from '../../journal/prose.ts'
import { byCreation, withoutNulls } from '../../journal/revisions.ts'
import { namedPeriod } from '../review/period.ts'
import { lossOf, QUOTE_HINT, type Quote, quoteProblem, StoredEvidence } from './evidence.ts'
import { erasuresIn, goneFrom, hiddenBetween, mayBeSecret, type Passages, passagesBetween } from './seen.ts'

const StoredSummary = z.object({
  id: z.string(),
  period: z.string(),
  from: StoredDay,
  to: StoredDay,
  text: z.string(),
  cites: z.array(StoredEvidence),
  /** At its writing, the hashes of each day's open passages, and of the period's private ones. */
  seen: z.record(StoredDay, z.object({ passages: z.string() })),
  hidden: z.string().optional(),
  /** Those of passages that were gone by then, but known through a shorter summary. */
  retold: z.string().optional(),
  /** How many erasures this machine knew of. */
  erasures: z.int().optional(),
  created_at: StoredTimestamp,
})
type SummaryRecord = z.infer<typeof StoredSummary>

export const summaryLog = defineLog({
  name: 'summaries',
  prose: ['text', 'cites.quote', 'hidden'],
  // A hash of private words would confirm a guess at them.
  withholds: (record, text) => text === record.hidden,
  schema: () => StoredSummary,
  dayOf: (record) => record.from,
  quotes: (record) => record.cites.map(({ date }) => date),
})

const goneSince = ({ seen, retold = '' }: SummaryRecord, days: Map<Day, Passages>) => [
  ...goneFrom(retold, undefined),
  ...Object.entries(seen).flatMap(([day, { passages }]) => goneFrom(passages, days.get(day))),
]

function judged(folder: Journal, record: SummaryRecord, days: Map<Day, Passages>) {
  const summary = without(record, 'seen', 'hidden', 'retold', 'erasures')
  const { from, to, text, cites, seen } = record
  const written = [...days].filter(([day, { open }]) => open && day >= from && day <= to)
  const stale =
    written.length !== Object.keys(seen).length || written.some(([day, { open }]) => seen[day]?.passages !== open)
  const gone = goneSince(record, days)
  const isAway = Object.keys(seen).some((day) => !days.has(day) && folder.isEvicted(day))
  const stored = () => folder.whole.records(summaryLog, from).find(({ id }) => id === record.id) ?? record
  const isWithheld = text.includes(WITHHELD) || isAway || (gone.length > 0 && mayBeSecret(folder, gone, stored()))
  return {
    ...summary,
    cites: stale ? cites.filter((cite) => !lossOf(folder, cite)) : cites,
    by: 'agent' as const,
    stale,
    ...(isWithheld && { withheld: 'private' as const }),
  }
}

export type PeriodSummary = ReturnType<typeof judged>

/** The latest summary of each period that has one of the days. Only the person gets one that is withheld. */
export function summariesBetween(folder: Journal, from: Day, to: Day, mostDays = Infinity): PeriodSummary[] {
  const records = folder
    .records(summaryLog, FIRST_DAY, to)
    .filter((record) => record.to >= from && daysBetween(record.from, record.to) < mostDays)
  const latest = [...new Map(records.sort(byCreation).map((record) => [record.period, record])).values()]
  latest.sort((a, b) => ascending(a.to, b.to) || ascending(b.from, a.from))
  const [first] = latest.map((record) => record.from).sort()
  const days = new Map(first ? passagesBetween(folder, first, latest.at(-1)?.to ?? to) : [])
  return latest
    .map((record) => judged(folder, record, days))
    .filter(({ withheld }) => !withheld || folder.audience === 'owner')
}

/** The passages that are gone, of which the period's shorter summaries may still tell. */
function retoldIn(folder: Journal, from: Day, to: Day, days: Map<Day, Passages>): string[] {
  const shorter = summariesBetween(folder, from, to, daysBetween(from, to)).filter(({ withheld }) => !withheld)
  const within = shorter.filter((summary) => summary.from >= from && summary.to <= to).map(({ id }) => id)
  return folder
    .records(summaryLog, from, to)
    .flatMap((record) => (within.includes(record.id) ? goneSince(record, days) : []))
}

export function writeSummary(tx: Transaction, period: string, text: string, cites: Quote[]): PeriodSummary {
  const { from, to } = namedPeriod(tx.clock, period)
  const problems = cites.flatMap((cite, at) =>
    cite.date < from || cite.date > to
      ? `cites[${at}].date: ${cite.date} is outside ${period}, which is ${from} to ${to}`
      : quoteProblem(tx, `cites[${at}]`, cite),
  )
  refuseIfAny(problems, QUOTE_HINT)
  const days = passagesBetween(tx, from, to)
  const seen = Object.fromEntries(days.flatMap(([day, { open }]) => (open ? [[day, { passages: open }]] : [])))
  const id = nextId(tx, summaryLog, 'S', from)
  const state = {
    hidden: hiddenBetween(tx, from, to).join(' ') || undefined,
    retold: retoldIn(tx, from, to, new Map(days)).join(' ') || undefined,
    erasures: erasuresIn(tx) || undefined,
  }
  const record = { id, period, from, to, text, cites, seen, ...withoutNulls(state), created_at: tx.clock.timestamp }
  tx.append(summaryLog, record)
  return judged(tx, record, new Map(days))
}

/** What the audit of a day should summarise: its week, and the last month and year if they have ended without one. */
export function periodsToSummarise(folder: Journal, day: Day): { period: string; from: Day; to: Day }[] {
  const next = addDays(day, 1)
  const [month, year] = [addDays(`${next.slice(0, 8)}01`, -1).slice(0, 7), String(Number(next.slice(0, 4)) - 1)]
  const stored = summariesBetween(folder, `${year}-01-01`, day)
  // The audit reads the last seven days, and most of them lie in this week.
  return [isoWeek(addDays(day, -3)), month, year].flatMap((period, level) => {
    const { from, to } = namedPeriod(folder.clock, period)
    const isFresh = stored.some((summary) => summary.period === period && !summary.stale)
    const hasSources =
      level === 0
        ? passagesBetween(folder, from, to).some(([, { open }]) => open)
        : stored.some((summary) => summary.period !== period && summary.from >= from && summary.to <= to)
    return hasSources && !isFresh ? { period, from, to } : []
  })
}
