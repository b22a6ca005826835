/** The ways in which G is written: an agent's items, the person's table, a frozen prediction, and feedback on it. */

import type { Day } from '../../core/days.ts'
import { EtraceError, refuseIfAny } from '../../core/errors.ts'
import { findById, nextId } from '../../journal/ids.ts'
import type { Transaction } from '../../journal/journal.ts'
import { G_CODES, type GCode } from '../../journal/preset.ts'
import { sameContent, superseding, withoutNulls } from '../../journal/revisions.ts'
import { correctionsAsked, isMade } from '../loop/corrections.ts'
import { NO_REASON } from '../mood/pad.ts'
import {
  currentG,
  G_TARGETS,
  type GFeedback,
  type GItem,
  type GRatings,
  type GRecord,
  type GTarget,
  gFeedbackLog,
  gLog,
  isFill,
  isOwnValue,
  itemOf,
  lastPrediction,
  type Prediction,
  predictionLog,
  realItems,
  resolveDay,
} from './g.ts'
import { feedbackBehind } from './g-feedback-source.ts'
import { appendRevision, refillAround, withFills } from './g-fill.ts'

function submit(tx: Transaction, date: Day, real: GItem[], source: Pick<GRecord, 'entered_by' | 'ratings'>): GRecord {
  const { current, rivals } = resolveDay(tx.records(gLog, date))
  const items = withFills(tx, date, real)
  if (current && sameContent(current.items, items) && sameContent(current.ratings, source.ratings)) return current
  const before = current ? realItems(current) : []
  const record = appendRevision(tx, date, items, { ...superseding(current, rivals), ...source })
  const changed = G_CODES.filter((code) => itemOf(before, code)?.value !== itemOf(real, code)?.value)
  refillAround(tx, [date], changed)
  return record
}

const ratedItem = (code: GCode, { value, direct }: { value: number; direct?: true }): GItem => ({
  code,
  value,
  provenance: 'self_report',
  source: direct ? 'etrace rate' : 'rating table',
  confidence: 'high',
})

/** What stays of an item that a submission leaves out: the person's own number, and no estimate. */
function keptSelfReport(item: GItem): GItem | undefined {
  if (isOwnValue(item)) return item
  if (item.self_value === undefined) return undefined
  const { code, self_value: value } = item
  return { code, value, provenance: 'self_report', source: 'the number that the person gave', confidence: 'high' }
}

/** The person's rating of an item, or the number that their feedback has since put in its place. */
function standingRating(code: GCode, current: GRecord | undefined): GItem | undefined {
  const [rating, item] = [current?.ratings?.[code], itemOf(current?.items ?? [], code)]
  if (!rating) return undefined
  const isCorrected = item && isOwnValue(item) && item.value !== rating.value
  return isCorrected ? withoutNulls({ ...item, estimate: undefined }) : ratedItem(code, rating)
}

/** What an agent's item becomes beside what the person said. Their own rating is never dropped or overwritten. */
function besideSelfReport(code: GCode, given: GItem | undefined, current: GRecord | undefined): GItem | undefined {
  const rated = standingRating(code, current)
  if (rated && given && !isOwnValue(given)) {
    const { value, source, confidence, reason } = given
    return { ...rated, estimate: withoutNulls({ value, source, confidence, reason }) }
  }
  if (rated) return given && given.value !== rated.value ? given : rated
  const relays = given?.provenance === 'self_report'
  const before = itemOf(current?.items ?? [], code)
  const relayed = before && isOwnValue(before) ? before.value : (given?.self_value ?? before?.self_value)
  const own = relays ? undefined : relayed
  if (!given) return before && keptSelfReport(before)
  if (own === undefined) return given
  return withoutNulls({
    ...given,
    self_value: own,
    reason: given.reason ?? (own === given.value ? undefined : NO_REASON),
  })
}

/** Replaces the day's real items with an agent's, and returns the record that now counts. */
export function submitG(tx: Transaction, date: Day, given: GItem[]): GRecord {
  const [current] = currentG(tx, date)
  const asked = correctionsAsked(tx, date).filter((each) => !isMade(tx, each.decision, each))
  const overrules = (item: GItem) =>
    isOwnValue(item) &&
    (standingRating(item.code, current) ?? item).value !== item.value &&
    !asked.some(({ field, value }) => field === item.code && value === item.value)
  const allowed = given.filter((item) => !overrules(item))
  const real = G_CODES.flatMap((code) => besideSelfReport(code, itemOf(allowed, code), current) ?? [])
  const before = current ? realItems(current) : []
  const warnOf = (items: GItem[], what: string) => {
    if (items.length > 0) tx.warn(`${date}: ${items.map(({ code }) => code).join(', ')}: ${what}`)
  }
  warnOf(given.filter(overrules), 'the person rated this themselves, so their number stays')
  warnOf(
    real.filter(({ estimate }) => estimate),
    'the person rated this themselves, so the estimate is kept beside their number',
  )
  warnOf(
    before.filter(({ code }) => !itemOf(real, code)),
    'left out, so now filled; a submission replaces every estimate, so send each item that has evidence',
  )
  warnOf(
    before.filter((item) => isOwnValue(item) && itemOf(real, item.code)?.self_value !== undefined),
    "replaces a self-report; the person's value is kept in self_value",
  )
  return submit(tx, date, real, { entered_by: 'agent', ratings: current?.ratings })
}

/** Takes in the person's ratings. Only the items whose rating is new, changed or gone are touched. */
export function rateG(
  tx: Transaction,
  date: Day,
  ratings: GRatings,
  entered_by: 'table' | 'person' = 'table',
): { rated: GCode[]; withdrawn: GCode[] } {
  const [current] = currentG(tx, date)
  const changed = G_CODES.filter((code) => !sameContent(ratings[code], current?.ratings?.[code]))
  const rated = changed.filter((code) => ratings[code])
  const withdrawn = changed.filter((code) => !ratings[code])
  if (changed.length === 0) return { rated, withdrawn }
  const real = G_CODES.flatMap((code) => {
    const rating = ratings[code]
    const item = itemOf(current ? realItems(current) : [], code)
    if (!changed.includes(code)) return item ?? []
    if (rating) return withoutNulls({ ...ratedItem(code, rating), estimate: item?.estimate })
    // The estimate that the rating had replaced, or stood beside, counts again.
    if (item?.estimate) return { code, provenance: 'model_inference' as const, ...item.estimate }
    const estimate = [item, itemOf(lastPrediction(tx, date)?.items ?? [], code)].find(
      (candidate) => candidate?.provenance === 'model_inference',
    )
    return estimate ? withoutNulls({ ...estimate, self_value: undefined, reason: undefined }) : []
  })
  submit(tx, date, real, { entered_by, ratings: Object.keys(ratings).length > 0 ? ratings : undefined })
  return { rated, withdrawn }
}

/** Freezes a revision, once for each rubric. Later revisions of the day leave it as it is. */
export function freezePrediction(tx: Transaction, { id, date, revision, items }: GRecord): Prediction {
  const rubric_version = tx.preset.g.version
  const existing = tx
    .records(predictionLog, date)
    .find((frozen) => frozen.g_record_id === id && frozen.rubric_version === rubric_version)
  if (existing) return existing
  const prediction = {
    id: nextId(tx, predictionLog, 'P', date),
    date,
    revision,
    g_record_id: id,
    rubric_version,
    items,
    training_eligible: !items.some(isFill),
    created_at: tx.clock.timestamp,
  }
  tx.append(predictionLog, prediction)
  return prediction
}

export interface GFeedbackInput {
  prediction_id: string
  targets?: Partial<Record<GTarget, number | null>> | null
  text?: string | null
  expressed_at?: string | null
}

export function addGFeedback(tx: Transaction, input: GFeedbackInput): GFeedback {
  const prediction = findById(tx, predictionLog, input.prediction_id)
  if (!prediction) {
    const problem = `prediction_id: no prediction ${JSON.stringify(input.prediction_id)}`
    throw new EtraceError('not_found', problem, 'run "etrace g list" for the id of each day\'s prediction')
  }
  const expressed_at = input.expressed_at ?? tx.clock.timestamp
  const instant = Date.parse(expressed_at)
  if (instant > tx.clock.now) refuseIfAny([`expressed_at: ${expressed_at} is in the future`])
  if (instant <= Date.parse(prediction.created_at))
    refuseIfAny([`expressed_at: must be later than the prediction, which was frozen at ${prediction.created_at}`])
  const targets = withoutNulls(Object.fromEntries(G_TARGETS.map((target) => [target, input.targets?.[target]])))
  if (!prediction.training_eligible && Object.keys(targets).length > 0)
    tx.warn(`${prediction.id} holds fills, so calibration will not learn from this feedback`)
  const text = input.text?.trim() ? input.text : null
  const feedback_id = feedbackBehind(tx, prediction.date, { targets, text })
  const isHearsay = tx.caller === 'agent' && !feedback_id && Object.keys(targets).length > 0
  if (isHearsay)
    tx.warn(
      "text: the person's own feedback does not hold these words and numbers, so calibration will not learn from them",
    )
  const feedback: GFeedback = {
    id: nextId(tx, gFeedbackLog, 'GF', prediction.date),
    prediction_id: prediction.id,
    date: prediction.date,
    rubric_version: prediction.rubric_version,
    targets,
    text,
    expressed_at,
    ...(feedback_id && { feedback_id }),
    ...(isHearsay && { training_eligible: false }),
    created_at: tx.clock.timestamp,
  }
  tx.append(gFeedbackLog, feedback)
  return feedback
}
