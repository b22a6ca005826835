/** A review without its lists of days, small enough for an agent to read whole. */
import { groupBy } from '../../core/order.ts'
import type { TrackerSummary } from '../trackers/figures.ts'
import { meanOf } from './measures.ts'
import type { Review } from './review.ts'

/** Of the printed JSON. It leaves room under 6 KB for the warnings and the revision. */
const MOST_BYTES = 5300
const LONGEST_SUMMARY_BYTES = 1200
const LONGEST_BY_MONTH = 366

const printedSize = (value: object) => Buffer.byteLength(JSON.stringify(value, null, 2))

/** By month, or by year for a longer period. Days on which an estimate is all there is are left out. */
function selfReportedBy({ days }: Review) {
  const length = days.length > LONGEST_BY_MONTH ? 4 : 7
  const reported = days.filter(({ mood }) => mood && mood.origin !== 'estimate')
  const groups = [...groupBy(reported, ({ date }) => date.slice(0, length))]
  return Object.fromEntries(groups.map(([name, group]) => [name, meanOf(group.map(({ mood }) => mood?.P))]))
}

function briefTracker({ name, type, days, unit, mean, mean_of, total, second, dose }: TrackerSummary) {
  const isMeasured = !dose && type !== 'done'
  return {
    name,
    type,
    days,
    ...(type !== 'done' && { unit }),
    ...(isMeasured && { mean, ...(mean_of !== days && { mean_of }), total }),
    ...(second && { second: { mean: second.mean } }),
    ...(dose && { dose: { current: dose.current, changes: dose.changes.slice(-2) } }),
  }
}

function briefSummary({ text, from: _from, to: _to, ...summary }: Review['summaries'][number]) {
  if (Buffer.byteLength(text) <= LONGEST_SUMMARY_BYTES) return { ...summary, text }
  const opening = new TextDecoder().decode(Buffer.from(text).subarray(0, LONGEST_SUMMARY_BYTES), { stream: true })
  return { ...summary, text: `${opening}…`, cut: true }
}

export function briefOf(review: Review) {
  const { days: _days, pixels: _pixels, g, mood, trackers, summaries, marks, unread, ...figures } = review
  const { items: _items, ...gMeans } = g
  const brief = {
    ...figures,
    brief: true as const,
    mood: { ...mood, P_self_reported: selfReportedBy(review) },
    g: gMeans,
    summaries: [] as ReturnType<typeof briefSummary>[],
    trackers: [] as ReturnType<typeof briefTracker>[],
    marks: [] as Review['marks'],
    left_out: { summaries: summaries.length, trackers: trackers.length, marks: marks.length, unread: unread.length },
  }
  function fill<T>(name: keyof typeof brief.left_out, list: T[], items: T[]): void {
    for (const item of items) {
      list.push(item)
      if (printedSize(brief) > MOST_BYTES) return void list.pop()
      brief.left_out[name] -= 1
    }
  }
  const [told, tracked] = [summaries.map(briefSummary), trackers.map(briefTracker)]
  fill('summaries', brief.summaries, told.slice(0, 1))
  fill('trackers', brief.trackers, tracked.slice(0, 5))
  fill('marks', brief.marks, marks.slice(-3))
  fill('trackers', brief.trackers, tracked.slice(brief.trackers.length))
  fill('summaries', brief.summaries, told.slice(brief.summaries.length))
  return brief
}

export type Brief = ReturnType<typeof briefOf>
