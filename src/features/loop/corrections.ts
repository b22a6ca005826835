/** Numbers that the person's feedback sets right: what a decision names, and whether the logs bear it out. */

import * as z from 'zod'
import { addDays, type Day } from '../../core/days.ts'
import { acrossFields, DateArgument, Text } from '../../core/fields.ts'
import { once } from '../../core/once.ts'
import { defineSummary, type Journal } from '../../journal/journal.ts'
import { AXES, G_CODES } from '../../journal/preset.ts'
import { isFlagged } from '../care/flags.ts'
import { currentG, gFeedbackLog, gLog, itemOf } from '../g/g.ts'
import { Slot } from '../mood/fields.ts'
import { currentOf, enteredBy, isReading, type PadPoint, slotRecords } from '../mood/pad.ts'
import { readRules } from '../rules/rules.ts'
import { currentXp, TOP_LEVEL, xpLog } from '../xp/xp.ts'
import { type Correction, type DecisionRecord, decisionLog, decisionsBetween } from './decisions.ts'
import { feedbackStates, feedbackTime, findFeedback } from './feedback.ts'
import { numbersIn } from './numbers-said.ts'
import { isRelayedId } from './relayed.ts'

const axisOf = (field: unknown) => AXES.find((axis) => axis === field)
const codeOf = (field: string) => G_CODES.find((code) => code === field)

export const CorrectionInput = z
  .strictObject({
    date: DateArgument.describe('The day whose number is wrong'),
    slot: Slot.optional().describe("The reading's slot, for P, A or D"),
    field: Text.describe('P, A or D, a G item such as B1, or an XP dimension'),
    value: z.number().min(0).describe('What it must be; for XP, the level'),
  })
  .check(
    acrossFields(({ slot, field }, report) => {
      if (!axisOf(field) !== (slot === undefined)) report('slot', 'goes with P, A or D, and with no other field')
    }),
  )

export function correctionProblems({ preset }: Journal, { field, value }: Correction): string[] {
  const dimensions = preset.xp.dimensions.map(({ id }) => id)
  const top = axisOf(field) ? 5 : codeOf(field) ? 10 : dimensions.includes(field) ? TOP_LEVEL : undefined
  if (top === undefined) return [`field: must be one of ${[...AXES, ...G_CODES, ...dimensions].join(', ')}`]
  return value > top ? [`value: must be within 0-${top}, got ${value}`] : []
}

export const describeCorrection = ({ date, slot, field, value }: Correction): string =>
  [date, slot, field, value].filter((part) => part !== undefined).join(' ')

/** It stands, or was stored since the decision: a later change does not unmake it. */
export function isMade(folder: Journal, { decided_at }: DecisionRecord, correction: Correction): boolean {
  const { date, slot = '', field, value } = correction
  const isSince = (time: string) => Date.parse(time) >= Date.parse(decided_at)
  const [axis, code] = [axisOf(field), codeOf(field)]
  if (axis) {
    const records = slotRecords(folder, date, slot)
    const stored = records
      .filter(isReading)
      .filter(({ recorded_at, point }) => isSince(recorded_at) && !point.self_value)
    return [currentOf(records), ...stored].some((reading) => reading?.point[axis] === value)
  }
  const since = <R extends { created_at: string }>(records: R[]) =>
    records.filter(({ created_at }) => isSince(created_at))
  if (!code)
    return [...currentXp(folder, date), ...since(folder.records(xpLog, date))].some(
      ({ dimensions }) => dimensions[field]?.level === value,
    )
  const [current] = currentG(folder, date)
  // Feedback answers a prediction, and leaves a number that the person rated as it was.
  const isAnswered =
    !current?.ratings?.[code] && folder.records(gFeedbackLog, date).some(({ targets }) => targets[code] === value)
  return (
    isAnswered ||
    [current, ...since(folder.records(gLog, date))].some((record) => itemOf(record?.items ?? [], code)?.value === value)
  )
}

/** The numbers in the feedback that a decision cites, as far as etrace has it from the person. */
function numbersGiven(folder: Journal, { feedback_ids }: DecisionRecord): number[] {
  const states = feedbackStates(folder)
  return feedback_ids
    .filter((id) => !isRelayedId(id) && states.get(id) === 'current')
    .flatMap((id) => numbersIn(findFeedback(folder, id)?.text ?? '', true))
}

/** How far from a piece of feedback the prediction that it answers may lie. */
const DAYS_APART = 14

/** For each corrected day, the days of the decisions that correct it. */
const decisionDays = defineSummary({
  name: 'correcting-decisions',
  log: decisionLog,
  start: (): Record<Day, Day[]> => ({}),
  add(days, record) {
    for (const { date } of (record.type === 'decision' && record.corrections) || [])
      days[date] = [...(days[date] ?? []), decisionLog.dayOf(record)]
  },
})

const correcting = (folder: Journal, days: Day[]) =>
  [...new Set(days)].sort().flatMap((day) => decisionsBetween(folder, day, day))

/** The corrections of a day that rest on a number in the person's own feedback. Only these may replace their entry. */
export function correctionsAsked(folder: Journal, date: Day) {
  return correcting(folder, folder.summary(decisionDays)[date] ?? []).flatMap((decision) =>
    (decision.corrections ?? [])
      .filter((each) => each.date === date && numbersGiven(folder, decision).includes(each.value))
      .map((each) => ({ ...each, decision })),
  )
}

/** The axes of a point that the person has asked for, and when the last of that was decided. */
export function correctionOf(folder: Journal, point: PadPoint) {
  const asked = correctionsAsked(folder, point.date).filter(({ slot }) => slot === point.slot)
  const axes = AXES.filter((axis) => asked.some(({ field, value }) => field === axis && value === point[axis]))
  const decision = asked.findLast(({ field }) => axes.some((axis) => axis === field))?.decision
  return decision && { axes, decision_id: decision.id, decided_at: decision.decided_at }
}

const targetOf = ({ date, slot, field }: Correction) => `${date} ${slot} ${field}`

/** Whether a correction from an earlier week can still be made: the person asked for it, and has not rated anew. */
function isStillOwed(folder: Journal, decision: DecisionRecord, { date, slot = '', value }: Correction): boolean {
  const reading = currentOf(slotRecords(folder, date, slot))
  const isRatedSince =
    reading && enteredBy(reading) !== 'agent' && Date.parse(reading.recorded_at) > Date.parse(decision.decided_at)
  return !isRatedSince && numbersGiven(folder, decision).includes(value)
}

/** Of all that was decided before `end`. Of two corrections of one number, the later counts. */
export function correctionsNotMade(folder: Journal, start: number, end: number) {
  const named = correcting(folder, Object.values(folder.summary(decisionDays)).flat())
    .filter(({ decided_at }) => Date.parse(decided_at) < end)
    .flatMap((decision) => (decision.corrections ?? []).map((each) => [targetOf(each), { decision, each }] as const))
  return [...new Map(named).values()].flatMap(({ decision, each }) => {
    const isDue = Date.parse(decision.decided_at) >= start || isStillOwed(folder, decision, each)
    return isDue && !isFlagged(folder, each.date) && !isMade(folder, decision, each)
      ? { decision_id: decision.id, ...each }
      : []
  })
}

/** The feedback behind these decisions that holds a number, and changed none. */
export function numbersUnchanged(folder: Journal, decisions: DecisionRecord[]) {
  const rules = once(() => readRules(folder).rules)
  const changed = (decision: DecisionRecord) => [
    ...(decision.corrections ?? []).flatMap((each) => (isMade(folder, decision, each) ? each.value : [])),
    ...rules().flatMap(({ decision_id, check }) =>
      decision_id === decision.id ? [check?.max_words, check?.max_sentences] : [],
    ),
  ]
  return [...new Set(decisions.flatMap(({ feedback_ids }) => feedback_ids))].flatMap((id) => {
    const feedback = findFeedback(folder, id)
    const numbers = numbersIn(feedback?.text ?? '')
    if (!feedback || numbers.length === 0) return []
    const citing = decisions.filter(({ feedback_ids }) => feedback_ids.includes(id))
    const day = feedback.refers_to_date
    const onG = folder
      .records(gFeedbackLog, addDays(day, -DAYS_APART), day)
      .filter(({ created_at }) => Date.parse(created_at) >= Date.parse(feedbackTime(feedback)))
    const used = [...citing.flatMap(changed), ...onG.flatMap(({ targets }) => Object.values(targets))]
    const spelt = numbersIn(feedback.text, true)
    return spelt.some((number) => used.includes(number))
      ? []
      : { feedback_id: id, decision_ids: citing.map(({ id }) => id), numbers }
  })
}
