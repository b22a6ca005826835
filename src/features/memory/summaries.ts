/** `data/summaries.jsonl`: the agent's account of a week, a month or a year, and whether it still holds. */
import * as z from 'zod'
import { addDays, type Day, daysBetween, FIRST_DAY, isoWeek } from '../../core/days.ts'
import { refuseIfAny } from '../../core/errors.ts'
import { StoredDay, StoredTimestamp } from '../../core/fields.ts'
import { sha256 } from '../../core/hash.ts'
import { ascending } from '../../core/order.ts'
import { documentOf } from '../../document/document.ts'
import { scalarsOf } from '../../document/front-matter.ts'
import type { Note } from '../../document/note.ts'
import { linesOf } from '../../document/paragraphs.ts'
import { WITHHELD } from '../../document/private.ts'
import { withoutPrivate } from '../../document/public-note.ts'
import { wordingOf } from '../../document/wording.ts'
import { nextId } from '../../journal/ids.ts'
import { defineLog, type Journal, type Transaction } from '../../journal/journal.ts'
import { byCreation } from '../../journal/revisions.ts'
import { writingDigests } from '../ratings/writing.ts'
import { namedPeriod } from '../review/period.ts'
import { isBookkeeping, trackerName } from '../trackers/names.ts'
import { lossOf, QUOTE_HINT, type Quote, quoteProblem, StoredEvidence } from './evidence.ts'

/** What an agent could see of a day: a short hash of each passage, and the lines that were withheld. */
const Seen = z.object({ passages: z.string(), withheld: z.string().optional() })
type Seen = z.infer<typeof Seen>

const StoredSummary = z.object({
  id: z.string(),
  period: z.string(),
  from: StoredDay,
  to: StoredDay,
  text: z.string(),
  cites: z.array(StoredEvidence),
  seen: z.record(StoredDay, Seen),
  created_at: StoredTimestamp,
})
type SummaryRecord = z.infer<typeof StoredSummary>

export const summaryLog = defineLog({
  name: 'summaries',
  prose: ['text', 'cites.quote'],
  schema: () => StoredSummary,
  dayOf: (record) => record.from,
  quotes: (record) => record.cites.map(({ date }) => date),
})

/** A linter sorts the front matter, and adds titles and dates to it. */
const fieldsIn = (yaml: string) =>
  (yaml ? scalarsOf(yaml) : [])
    .flatMap(({ path, text }) => (text && !isBookkeeping(trackerName(path[0] ?? '')) ? `${path}: ${text}` : []))
    .sort()
    .join('\n')

function seenIn(whole: Note): Seen {
  const { note, whole: isPrivate } = withoutPrivate(whole)
  if (isPrivate) return { passages: '', withheld: 'all' }
  const { yaml = '', paragraphs } = documentOf(note)
  const passages = [fieldsIn(yaml), ...paragraphs.map(({ text }) => text)]
    .filter((text) => text.trim() !== '')
    .map((text) => wordingOf(text.replaceAll(WITHHELD, '')))
  const withheld = linesOf(note.bytes.toString()).flatMap((line, at) => (line.includes(WITHHELD) ? at + 1 : []))
  return {
    passages: passages.flatMap((text) => (text ? sha256(text).slice(0, 6) : [])).join(' '),
    ...(withheld.length > 0 && { withheld: withheld.join(' ') }),
  }
}

const seenBetween = (folder: Journal, from: Day, to: Day): [Day, Seen][] =>
  [...writingDigests(folder, { name: 'seen', digest: seenIn }, from, to)].flat().sort(([a], [b]) => ascending(a, b))

/**
 * Private text cannot be compared here, so any passage that has left a day counts as made private if what the day
 * withholds has moved, or its passages have become fewer.
 */
function wentPrivate(before: Seen, now: Seen | undefined): boolean {
  if (!now?.withheld) return false
  const [was, is] = [before.passages.split(' '), now.passages.split(' ')]
  return was.some((hash) => !is.includes(hash)) && (now.withheld !== before.withheld || is.length < was.length)
}

function judged(folder: Journal, { seen, ...summary }: SummaryRecord, days: Map<Day, Seen>) {
  const written = [...days].filter(([day, { passages }]) => passages && day >= summary.from && day <= summary.to)
  const stale =
    written.length !== Object.keys(seen).length ||
    written.some(([day, { passages }]) => seen[day]?.passages !== passages)
  const isWithheld =
    summary.text.includes(WITHHELD) || Object.entries(seen).some(([day, before]) => wentPrivate(before, days.get(day)))
  const cites = stale ? summary.cites.filter((cite) => !lossOf(folder, cite)) : summary.cites
  return { ...summary, cites, by: 'agent' as const, stale, ...(isWithheld && { withheld: 'private' as const }) }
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
  const days = new Map(first ? seenBetween(folder, first, latest.at(-1)?.to ?? to) : [])
  return latest
    .map((record) => judged(folder, record, days))
    .filter(({ withheld }) => !withheld || folder.audience === 'owner')
}

export function writeSummary(tx: Transaction, period: string, text: string, cites: Quote[]): PeriodSummary {
  const { from, to } = namedPeriod(tx.clock, period)
  const problems = cites.flatMap((cite, at) =>
    cite.date < from || cite.date > to
      ? `cites[${at}].date: ${cite.date} is outside ${period}, which is ${from} to ${to}`
      : quoteProblem(tx, `cites[${at}]`, cite),
  )
  refuseIfAny(problems, QUOTE_HINT)
  const days = seenBetween(tx, from, to)
  const seen = Object.fromEntries(days.filter(([, { passages }]) => passages))
  const id = nextId(tx, summaryLog, 'S', from)
  const record = { id, period, from, to, text, cites, seen, created_at: tx.clock.timestamp }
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
        ? seenBetween(folder, from, to).some(([, { passages }]) => passages)
        : stored.some((summary) => summary.period !== period && summary.from >= from && summary.to <= to)
    return hasSources && !isFresh ? { period, from, to } : []
  })
}
