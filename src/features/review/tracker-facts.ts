/** A tracker's figures in words, as a page gives them and as the terminal shows them first. */
import { meanBasis, type TrackerSummary } from '../trackers/figures.ts'
import { formatAmount, formatValue } from '../trackers/wording.ts'
import type { Compared } from './appointment.ts'
import { isMeasured } from './buckets.ts'
import type { Words } from './page/words.ts'

const DOSES_LISTED = 6

/** No finer than it can be read: 122/79, 74.3kg, 6.95h. A time of day needs its minutes. */
function meanText(scale: Pick<TrackerSummary, 'type' | 'unit'>, mean: number | null, second?: number | null): string {
  const short = (value: number) =>
    scale.type === 'clock'
      ? value
      : scale.type === 'pair' || Math.abs(value) >= 1000
        ? Math.round(value)
        : Number(value.toPrecision(Math.abs(value) >= 100 ? 4 : 3))
  return formatValue(scale, short(mean ?? 0), typeof second === 'number' ? short(second) : null)
}

export function trackerFacts(
  tracker: TrackerSummary,
  review: Parameters<typeof isMeasured>[1],
  words: Words,
): string[] {
  const { days, mean, min, max, total, unit, streak, second, dose, sources } = tracker
  if (dose) {
    const { current, changes, one_offs } = dose
    const latest = (facts: string[]) => [...(facts.length > DOSES_LISTED ? ['…'] : []), ...facts.slice(-DOSES_LISTED)]
    return [
      ...latest(changes.map((change) => words.doseChange(change, unit))),
      ...(changes.length === 0 && current !== null ? [formatAmount(current, unit)] : []),
      ...latest(one_offs.map(({ date, value }) => words.onceOn(formatAmount(value, unit), date))),
      words.doseDays(dose),
    ]
  }
  const amount = (value: number | null, other?: number | null) => formatValue(tracker, value ?? 0, other)
  const range =
    min !== max && ` (${formatValue({ ...tracker, unit: null }, min ?? 0, second?.min)}–${amount(max, second?.max)})`
  const devices = [...new Set(Object.values(sources))]
  return [
    words.days(days),
    isMeasured(tracker, review) &&
      `${words.mean(meanText(tracker, mean, second?.mean))}${range || ''}${meanBasis(tracker, words.ofDays)}`,
    total !== null && words.inAll(amount(total)),
    mean === null || tracker.type === 'done' ? streak.longest > 2 && words.streak(streak.longest) : false,
    devices.length > 0 && words.measuredBy(devices.join(', ')),
  ].filter((fact) => fact !== false)
}

/** A measure's name, its mean before a change and after it, and whether the difference is more than chance. */
export function comparisonFacts(measure: Compared, words: Words): string[] {
  const side = ({ mean, second, days }: Compared['before']) => {
    const figure =
      measure.by === 'presence' ? words.share(Math.round(100 * (mean ?? 0))) : meanText(measure, mean, second?.mean)
    return `${figure} (${words.days(days)})`
  }
  const { name, status, type } = measure
  const verdict =
    type === 'clock' && (status === 'higher' || status === 'lower')
      ? words.clockVerdicts[status]
      : words.verdicts[status]
  return [name === 'mood' ? words.mood : name, side(measure.before), side(measure.after), verdict]
}
