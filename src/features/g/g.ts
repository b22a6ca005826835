/** The three logs of G, which revision of a day is current, and the scores. */
import * as z from 'zod'
import type { Day } from '../../core/days.ts'
import { StoredDay, StoredTimestamp } from '../../core/fields.ts'
import { sum } from '../../core/numbers.ts'
import { defineLog, type Journal } from '../../journal/journal.ts'
import { G_CODES, G_GROUPS, type GCode, type GPreset } from '../../journal/preset.ts'
import {
  byCreation,
  byDay,
  ENTERED_BY,
  heads,
  revisionFields,
  sameContent,
  supersededBy,
} from '../../journal/revisions.ts'

export const G_LINES = ['B', 'E', 'G'] as const
export type GLine = (typeof G_LINES)[number]
/** What feedback can give a value for, in stored order. */
export const G_TARGETS = [...G_CODES, ...G_LINES] as const
export type GTarget = (typeof G_TARGETS)[number]

const Score = z.number().min(0).max(10)

const StoredItem = z.object({
  code: z.enum(G_CODES),
  value: Score,
  provenance: z.enum(['self_report', 'model_inference', 'gap_fill']),
  source: z.string(),
  confidence: z.string(),
  self_value: Score.optional(),
  reason: z.string().optional(),
  /** An agent's estimate of an item that the person rated. It counts only if they take their rating back. */
  estimate: z
    .object({ value: Score, source: z.string(), confidence: z.string(), reason: z.string().optional() })
    .optional(),
  method: z.string().optional(),
  neighbors: z.array(z.object({ date: z.string(), value: z.number() })).optional(),
})
export type GItem = z.infer<typeof StoredItem>

const StoredRatings = z.partialRecord(
  z.enum(G_CODES),
  z.object({
    value: Score,
    note: z.string().optional(),
    /** Given with `rate`, while the table's `cell` said this, or nothing. */
    direct: z.literal(true).optional(),
    cell: Score.optional(),
  }),
)
export type GRatings = z.infer<typeof StoredRatings>

const common = { id: z.string(), date: StoredDay, created_at: StoredTimestamp }

const StoredG = z.object({
  ...revisionFields,
  ...common,
  revision: z.number(),
  items: z.array(StoredItem),
  explicit_gap_fill: z.boolean(),
  filled: z.array(z.string()),
  entered_by: z.enum(ENTERED_BY).optional(),
  /** The person's table in the note, as it was last read, and what they gave with `rate`. */
  ratings: StoredRatings.optional(),
})
export type GRecord = z.infer<typeof StoredG>

const StoredPrediction = z.object({
  ...common,
  revision: z.number(),
  g_record_id: z.string(),
  rubric_version: z.string(),
  items: z.array(StoredItem),
  training_eligible: z.boolean(),
})
export type Prediction = z.infer<typeof StoredPrediction>

const StoredFeedback = z.object({
  ...common,
  prediction_id: z.string(),
  rubric_version: z.string(),
  targets: z.partialRecord(z.enum(G_TARGETS), Score),
  text: z.string().nullish(),
  expressed_at: StoredTimestamp,
  /** The person's own feedback that holds the text and its numbers. Without it, they rest on an agent's word. */
  feedback_id: z.string().optional(),
  /** False for numbers that came from a known agent and that etrace could not trace to the person. */
  training_eligible: z.boolean().optional(),
})
export type GFeedback = z.infer<typeof StoredFeedback>

const ITEM_PROSE = ['items.source', 'items.reason', 'items.estimate.source', 'items.estimate.reason']
const dayOf = (record: { date: Day }) => record.date
export const gLog = defineLog<GRecord>({
  name: 'g',
  prose: [...ITEM_PROSE, 'ratings.*.note'],
  measuresDay: true,
  schema: () => StoredG,
  dayOf,
})
export const predictionLog = defineLog<Prediction>({
  name: 'predictions',
  prose: ITEM_PROSE,
  schema: () => StoredPrediction,
  dayOf,
})
export const gFeedbackLog = defineLog<GFeedback>({
  name: 'g_feedback',
  prose: ['text'],
  schema: () => StoredFeedback,
  dayOf,
})

export const isFill = (item: GItem): boolean => item.provenance === 'gap_fill'
/** An item can be called a self-report and still differ from the `self_value` beside it. That is an estimate. */
export const isOwnValue = ({ provenance, value, self_value = value }: GItem): boolean =>
  provenance === 'self_report' && self_value === value
export const realItems = ({ items }: { items: GItem[] }): GItem[] => items.filter((item) => !isFill(item))
export const itemOf = (items: GItem[], code: GCode): GItem | undefined => items.find((item) => item.code === code)

/** Who entered a self-report; undefined for any other item. */
export function itemEnteredBy(item: GItem, ratings: GRatings | undefined): 'table' | 'person' | 'agent' | undefined {
  if (!isOwnValue(item)) return undefined
  const rating = ratings?.[item.code]
  return rating?.value !== item.value ? 'agent' : rating.direct ? 'person' : 'table'
}

/** Whose word a `self_value` rests on. It is the person's only if their own rating has it. */
export const selfValueFrom = ({ code, self_value }: GItem, ratings: GRatings | undefined) =>
  self_value === undefined
    ? undefined
    : ratings?.[code]?.value === self_value
      ? ('person' as const)
      : ('agent' as const)

/** For each record's id, the submission that it repeats. A refill differs from what it supersedes only in its fills. */
function submissionsOf(records: GRecord[]): Map<string, GRecord> {
  const submissions = new Map<string, GRecord>()
  // A record's revision is higher than that of the one it supersedes.
  for (const record of records.toSorted((a, b) => a.revision - b.revision)) {
    const before = submissions.get(record.supersedes ?? '')
    const repeats =
      before && sameContent(realItems(before), realItems(record)) && sameContent(before.ratings, record.ratings)
    submissions.set(record.id, repeats ? before : record)
  }
  return submissions
}

/** Whether a record would put an estimate or a fill in place of a rival's self-report that it has not seen. */
function overrulesSelfReport(later: GRecord, earlier: GRecord): boolean {
  if (later.entered_by === 'table' && earlier.entered_by === 'table') return false
  return earlier.items.some(({ code, provenance, value }) => {
    const item = itemOf(later.items, code)
    return provenance === 'self_report' && item?.provenance !== 'self_report' && item?.self_value !== value
  })
}

/** Of one day's records: the newest refill of the winning submission, and the submissions that lost to it in a merge. */
export function resolveDay(records: GRecord[]): { current?: GRecord; rivals: GRecord[] } {
  // A plain chain of revisions needs no comparing, which would read their prose and so check every note.
  const last = heads(records)
  if (last.length === 1 && !records.some((record) => record.also_supersedes)) return { current: last[0], rivals: [] }
  const submissions = submissionsOf(records)
  const distinct = [...new Set(submissions.values())]
  const replaced = new Set(distinct.flatMap(supersededBy).map((id) => submissions.get(id)))
  const standing = distinct.filter((submission) => !replaced.has(submission)).sort(byCreation)
  let winner = standing[0]
  for (const later of standing) if (winner && !overrulesSelfReport(later, winner)) winner = later
  const refills = records.filter(({ id }) => submissions.get(id) === winner)
  return { current: heads(refills).sort(byCreation).at(-1), rivals: standing.filter((rival) => rival !== winner) }
}

/** The record that counts for each day that has one, oldest first. Fills are included: see `filled`. */
export const currentG = (folder: Journal, from: Day, to: Day = from): GRecord[] =>
  byDay(folder.records(gLog, from, to)).flatMap(([, records]) => resolveDay(records).current ?? [])

/** The day's last prediction. After a merge, that is the last one made from the submission that won. */
export function lastPrediction(folder: Journal, day: Day): Prediction | undefined {
  const id = lastPredictionId(folder, day)
  return folder.records(predictionLog, day).find((prediction) => prediction.id === id)
}

/** Whole records are compared, since to read withheld prose would take a look at every note. */
export function lastPredictionId({ whole }: Journal, day: Day): string | null {
  const predictions = whole.records(predictionLog, day).toSorted(byCreation)
  const submitted = predictions.length > 1 ? currentG(whole, day).flatMap(realItems) : []
  return (predictions.findLast((each) => sameContent(realItems(each), submitted)) ?? predictions.at(-1))?.id ?? null
}

/** Whether the day's items are still those of its last prediction. */
export function standsAsPredicted({ whole }: Journal, day: Day): boolean {
  const prediction = lastPrediction(whole, day)
  return sameContent(currentG(whole, day).flatMap(realItems), prediction && realItems(prediction))
}

export type GScores = Record<GLine, number | null>

/** B and E, each null unless its four items are there, and their mean G. Nothing is rounded. */
export function gScores(items: Pick<GItem, 'code' | 'value'>[], preset: GPreset): GScores {
  const [B = null, E = null] = [G_GROUPS.B, G_GROUPS.E].map((codes) => {
    const terms = codes.flatMap((code) => {
      const item = items.find((candidate) => candidate.code === code)
      return item ? preset.items[code].weight * item.value : []
    })
    return terms.length === codes.length ? sum(terms) : null
  })
  return { B, E, G: B === null || E === null ? null : (B + E) / 2 }
}

export type Origin = 'self' | 'relayed' | 'estimate' | 'fill'

export function itemOrigin(item: GItem, ratings: GRatings | undefined): Origin {
  if (isOwnValue(item)) return itemEnteredBy(item, ratings) === 'agent' ? 'relayed' : 'self'
  return isFill(item) ? 'fill' : 'estimate'
}

/** A score is only as firm as the weakest of its items. */
export function lineOrigin(line: GLine, origins: { code: GCode; origin: Origin }[]): Origin {
  const present = origins.filter(({ code }) => line === 'G' || code.startsWith(line)).map(({ origin }) => origin)
  return (['fill', 'estimate', 'relayed'] as const).find((origin) => present.includes(origin)) ?? 'self'
}
