/** Feeds calibration from the logs. Only the months from the first changed one onwards are read again. */

import { addDays, type Day } from '../../core/days.ts'
import { sha256 } from '../../core/hash.ts'
import { inTimeOrder } from '../../core/order.ts'
import { defineSummary, type Journal, type Log } from '../../journal/journal.ts'
import { G_CODES } from '../../journal/preset.ts'
import { byCreation, byDay } from '../../journal/revisions.ts'
import {
  type Calibration,
  type Label,
  type LabelledDay,
  type Learning,
  learn,
  nothingLearnt,
  verdict,
} from './calibration.ts'
import { G_TARGETS, type GFeedback, type GTarget, gFeedbackLog, itemOf, type Prediction, predictionLog } from './g.ts'

/** The last value that the person gave for each target, on predictions that are fit to learn from. */
function labelledDay(folder: Journal, date: Day, feedback: GFeedback[], predictions: Prediction[]): LabelledDay {
  const rubric = folder.preset.g.version
  const newest = new Map<GTarget, Label & { timely: boolean }>()
  const inOrder = inTimeOrder(feedback.toSorted(byCreation), (record) => record.expressed_at)
  for (const { prediction_id, rubric_version, targets, training_eligible = true } of inOrder) {
    if (!training_eligible) continue
    const prediction = predictions.find(({ id }) => id === prediction_id)
    if (!prediction?.training_eligible || prediction.rubric_version !== rubric || rubric_version !== rubric) continue
    const predicted = G_CODES.flatMap((code) => itemOf(prediction.items, code)?.value ?? [])
    if (predicted.length < G_CODES.length) continue
    const timely = folder.clock.dayOf(prediction.created_at) <= addDays(date, 1)
    for (const target of G_TARGETS) {
      const value = targets[target]
      if (value !== undefined) newest.set(target, { target, value, predicted, timely })
    }
  }
  const labels = G_TARGETS.flatMap((target) => newest.get(target) ?? [])
  return { date, labels, prospective: labels.every(({ timely }) => timely) }
}

function learnMonth(folder: Journal, before: Learning, month: string): Learning {
  const predictions = folder.records(predictionLog, `${month}-01`, `${month}-31`)
  return byDay(folder.records(gFeedbackLog, `${month}-01`, `${month}-31`))
    .map(([date, feedback]) => labelledDay(folder, date, feedback, predictions))
    .filter(({ labels }) => labels.length > 0)
    .reduce((learning, day) => learn(learning, day, folder.preset.g), before)
}

const digest = (...parts: unknown[]) => sha256(JSON.stringify(parts)).slice(0, 16)

const digestsByMonth = <R extends { id: string; date: Day }>(log: Log<R>) =>
  defineSummary({
    name: `${log.name}-digests`,
    log,
    start: (): Record<string, string> => ({}),
    add(digests, record) {
      const month = record.date.slice(0, 7)
      digests[month] = digest(digests[month], record)
    },
  })

const feedbackDigests = digestsByMonth(gFeedbackLog)
const predictionDigests = digestsByMonth(predictionLog)

/** The months with feedback, each with a key that covers all that calibration rests on up to its end. */
function keyedMonths(folder: Journal): { month: string; key: string }[] {
  const feedback = folder.summary(feedbackDigests)
  const months = Object.keys(feedback).sort()
  if (months.length === 0) return []
  const predictions = folder.summary(predictionDigests)
  const { version, items } = folder.preset.g
  const weights = G_CODES.map((code) => items[code].weight)
  let key = digest(version, weights, folder.settings.timezone, folder.settings.day_starts_at)
  return months.map((month) => {
    key = digest(key, feedback[month], predictions[month])
    return { month, key }
  })
}

/** Feedback is mostly about the last few days, so only the last months are kept, and one in each year before them. */
const isKept = (index: number, count: number) => index >= count - 3 || index % 12 === 11

export function calibrate(folder: Journal): Calibration {
  const months = keyedMonths(folder)
  const last = months.at(-1)
  if (!last) return verdict(nothingLearnt())
  const checkpoints = folder.memo<Record<string, Learning>>('g-calibration', last.key, (previous = {}) => {
    const resumed = months.findLastIndex(({ key }) => previous[key])
    const kept: Record<string, Learning> = {}
    let learning = previous[months[resumed]?.key ?? ''] ?? nothingLearnt()
    months.forEach(({ month, key }, index) => {
      if (index > resumed) learning = learnMonth(folder, learning, month)
      const state = index < resumed ? previous[key] : learning
      if (state && isKept(index, months.length)) kept[key] = state
    })
    return kept
  })
  return verdict(checkpoints[last.key] ?? nothingLearnt())
}
