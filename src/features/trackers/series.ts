/** A tracker over time: the one shape that the review, findings, `track`, the CSV and charts read. */
import type { Day } from '../../core/days.ts'
import { sum } from '../../core/numbers.ts'
import { once } from '../../core/once.ts'
import { ascending, groupBy } from '../../core/order.ts'
import type { PerDay, Settings, TrackerSettings } from '../../journal/settings.ts'
import { resolverFor, trackerSettings } from './aliases.ts'
import { centreOf, near, onTheClock } from './clock-times.ts'
import type { Measurement } from './devices.ts'
import { type Goal, goalOf } from './goals.ts'
import { isTracked, type Mention } from './mentions.ts'
import { namesMeasurement, namesRating, namesSleep, type TrackerKind } from './names.ts'
import { type Scale, scaleOf } from './scale.ts'
import { type Doubt, numberOn, readerFor, settlerFor } from './settle.ts'
import { familyOf, measuresLevel, tidy, unitNamed } from './units.ts'
import type { Meaning, Value } from './values.ts'

export interface Point {
  /** In the series' unit. Null if the day gave no amount, or none that could be read. */
  value: number | null
  /** The 80 of 120/80. */
  second?: number
  /** False for `no`, an empty box, a missed dose, or `#coffee:0`. */
  done: boolean
  /** The device that measured it. Absent if the person typed it. */
  source?: string
}

export interface Series extends Scale {
  name: string
  kind: TrackerKind
  per_day: PerDay
  /** Whether its days make a total worth showing, as kilometres do and nights of sleep do not. */
  adds_up: boolean
  goal: Goal | null
  hidden: boolean
  /** In order. A day that is absent is not known. */
  days: Map<Day, Point>
  /** Of a series that was cut to a period: its last value before that. */
  earlier?: number
}

/** A value that is in no figure. */
export interface Unread {
  date: Day
  line: number | null
  text: string
  reason: string
  name: string
  /** The command that settles it. */
  fix: string
}

type Dated = { date: Day; mention: Mention }

function perDayOf(name: string, kind: TrackerKind, { type, unit }: Scale): PerDay {
  if (
    type === 'score' ||
    type === 'pair' ||
    (type === 'amount' && unit === null && kind === 'tag' && namesRating(name))
  )
    return 'mean'
  if (kind === 'field' || kind === 'person' || type === 'clock' || type === 'done') return 'last'
  return measuresLevel(unit) || (unit === null && namesMeasurement(name)) ? 'last' : 'sum'
}

function combined(numbers: number[], per: PerDay, { type }: Scale): number | undefined {
  if (numbers.length <= 1 || per === 'last') return numbers.at(-1)
  if (type === 'done') return Math.max(...numbers)
  if (type === 'clock') {
    const centre = centreOf(numbers)
    return onTheClock(tidy(sum(numbers.map((time) => near(centre, time))) / numbers.length))
  }
  return tidy(sum(numbers) / (per === 'mean' ? numbers.length : 1))
}

function meaningOf({ value, unit, second }: Measurement): Meaning {
  if (second !== undefined) return { type: 'pair', value, second, unit }
  if (unit === 'done' || unit === 'clock') return { type: unit, value, unit: null }
  if (unit?.startsWith('/')) return { type: 'score', value, unit }
  const named = unit === null ? null : unitNamed(unit)
  return { type: familyOf(named) === 'time' ? 'duration' : 'amount', value, unit: named }
}

/** A task that keeps coming back. One that is carried from day to day and ticked at last is a to-do. */
function isHabit(tasks: Dated[]): boolean {
  const firstTicked = tasks.find(({ mention }) => !mention.undone)
  return (
    new Set(tasks.map(({ date }) => date)).size >= 3 &&
    firstTicked !== undefined &&
    firstTicked.date !== tasks.at(-1)?.date
  )
}

export const shellWord = (name: string) =>
  /^[\w@./\u0080-\uffff-]+$/.test(name) ? name : `'${name.replaceAll("'", "'\\''")}'`

function seriesOf(name: string, all: Dated[], measurements: Measurement[], settings: TrackerSettings) {
  const hasValues =
    measurements.length > 0 ||
    (settings.type ?? settings.unit) !== undefined ||
    all.some(({ mention }) => mention.value)
  const named = all.filter(({ mention }) => mention.kind !== 'task' && isTracked(mention))
  if (
    named.length + measurements.length === 0 &&
    !settings.type &&
    !isHabit(all.filter(({ mention }) => mention.kind === 'task'))
  )
    return undefined

  const kinds = new Set((named.length > 0 ? named : all).map(({ mention }) => mention.kind))
  const kind = name.startsWith('@')
    ? 'person'
    : ((['person', 'tag', 'field', 'task'] as const).find((each) => kinds.has(each)) ?? 'field')
  const written = new Map<Mention, Value>()
  const asNamed = once(() => readerFor(name, settings))
  for (const { mention } of all) if (mention.value && !mention.undone) written.set(mention, asNamed()(mention.value))
  const [values, measured] = [[...written.values()], measurements.map(meaningOf)]
  const seen = scaleOf(name, values, measured, settings)
  const isOnlyUnread = values.length + measured.length === 0 && all.some(({ mention }) => mention.unread === 'number')
  const scale: Scale = isOnlyUnread && !settings.type && seen.type === 'done' ? { type: 'amount', unit: null } : seen
  const per_day = settings.per_day ?? perDayOf(name, kind, scale)
  const goal = goalOf(settings, scale, per_day)
  const aim: Meaning[] =
    goal?.per === 'day' && goal.counts === 'values' ? [{ type: 'amount', value: goal.value, unit: null }] : []
  const settle = settlerFor({ name, scale, settings, values, others: [...measured, ...aim] })
  const saysWhether =
    scale.type === 'done' && (values.length > 0 || kind === 'task' || all.some(({ mention }) => mention.undone))
  const zeroIsNone = scale.type === 'done' || scale.type === 'dose' || (kind === 'tag' && per_day === 'sum')

  const unread: Unread[] = []
  const report = (date: Day, { line, text = name }: Mention, { reason, flags }: Doubt) => {
    const fix = flags ? `etrace track set ${shellWord(name)} ${flags}` : `etrace edit ${date}`
    unread.push({ date, line, text, reason, name, fix })
  }

  function pointOf(date: Day, ofDay: Dated[]): Point | undefined {
    const read: number[] = []
    const seconds: number[] = []
    let done: boolean | undefined
    for (const { mention } of ofDay) {
      const value = written.get(mention)
      const word = value?.meanings[0]?.type === 'done' ? value.meanings[0] : undefined
      if (mention.undone || word?.value === 0) done ??= false
      else if (value && !word) {
        const outcome = settle(value, mention.text)
        if ('reason' in outcome) report(date, mention, outcome)
        else if (read.push(outcome.value) && outcome.second !== undefined) seconds.push(outcome.second)
        done = done || !(zeroIsNone && 'value' in outcome && outcome.value === 0)
      } else {
        if (mention.unread === 'number') report(date, mention, { reason: 'it is not one whole value' })
        else if (mention.unread && hasValues)
          report(date, mention, {
            reason: /^[#＃].*[:：] /.test(mention.text ?? '') ? 'a space follows the colon' : 'it is not a number',
          })
        if (mention.kind !== 'field' || mention.unread !== 'words') done = true
      }
    }
    if (done === undefined) return undefined
    const value = saysWhether ? Number(done) : (combined(read, per_day, scale) ?? null)
    const second = combined(seconds, per_day, scale)
    return second === undefined ? { value, done } : { value, second, done }
  }

  const days = new Map<Day, Point>()
  for (let start = 0, end = 0; start < all.length; start = end) {
    const { date } = all[start] as Dated
    while (all[end]?.date === date) end++
    const point = pointOf(date, all.slice(start, end))
    if (point) days.set(date, point)
  }
  for (const [at, { date, source }] of measurements.entries()) {
    const [typed, meaning] = [days.get(date), measured[at]]
    if (!meaning || (typed && (typed.value !== null || !typed.done || typed.source || scale.type === 'done'))) continue
    const value = meaning.type === 'done' && scale.type !== 'done' ? null : numberOn(scale, meaning)
    const done = typed !== undefined || meaning.value !== 0 || !(zeroIsNone || meaning.type === 'done')
    const second = scale.type === 'pair' && { second: meaning.second }
    if (value !== null || meaning.type === 'done') days.set(date, { value, ...second, done, source })
    else
      report(
        date,
        { name, kind, line: null, text: `${name}: ${meaning.value}${meaning.unit ?? ''} from ${source}` },
        {
          reason: `it does not convert to ${scale.unit ?? `a ${scale.type}`}`,
          flags: meaning.unit ? `--unit ${shellWord(meaning.unit)}` : '--type amount',
        },
      )
  }
  const adds_up = per_day === 'sum' && (scale.type === 'amount' || scale.type === 'duration') && !namesSleep(name)
  const ordered = measurements.length > 0 ? new Map([...days].sort((a, b) => ascending(a[0], b[0]))) : days
  const series: Series = {
    name,
    kind,
    ...scale,
    per_day,
    adds_up,
    goal,
    hidden: settings.hidden ?? false,
    days: ordered,
  }
  return { series, unread }
}

/** Each tracker of some days, which are in order, and what could not be read. */
export function readSeries(
  days: { date: Day; mentions: Mention[] }[],
  measurements: Measurement[],
  table: Settings['trackers'],
  only?: string[],
) {
  const settings = trackerSettings(table)
  const dated: Dated[] = []
  for (const { date, mentions } of days) for (const mention of mentions) dated.push({ date, mention })
  const resolve = resolverFor(
    table,
    dated.map(({ mention }) => mention),
  )
  const wanted = only && new Set(only.map(resolve))
  // Any other link is to a page, which is not a thing done.
  const counted = dated.filter(({ mention }) => !mention.link || resolve(mention.name).startsWith('@'))
  const typed = groupBy(counted, ({ mention }) => resolve(mention.name))
  const measured = groupBy(measurements, ({ name }) => settings.resolve(name))
  const read = [...new Set([...typed.keys(), ...measured.keys()])]
    .filter((name) => wanted?.has(name) ?? true)
    .flatMap((name) => seriesOf(name, typed.get(name) ?? [], measured.get(name) ?? [], settings.of(name)) ?? [])
  return {
    series: read.map(({ series }) => series),
    unread: read
      .flatMap(({ unread }) => unread)
      .sort((a, b) => ascending(a.date, b.date) || (a.line ?? 0) - (b.line ?? 0)),
  }
}
