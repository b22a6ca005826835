/** A journal's trackers: the one way in for every figure, chart and export. */
import { addDays, type Day, daysBetween, FIRST_DAY, LAST_DAY } from '../../core/days.ts'
import { ascending, picked } from '../../core/order.ts'
import { digestOf } from '../../journal/digests.ts'
import type { Journal } from '../../journal/journal.ts'
import type { Settings } from '../../journal/settings.ts'
import { remarksBeside, writingDigests } from '../ratings/writing.ts'
import { trackerSettings } from './aliases.ts'
import { measurementsOf } from './devices.ts'
import { type Mention, mentionsIn, mentionsOf } from './mentions.ts'
import { trackerName } from './names.ts'
import { type Point, readSeries, type Series, type Unread } from './series.ts'
import type { Tracker } from './wording.ts'

/** How far around a period other values are looked for, to settle a `5k` or tell a habit from a to-do. */
const EVIDENCE_DAYS = 60

export interface Tracked {
  /** The most used first. Hidden ones are among them. */
  series: Series[]
  unread: Unread[]
}

const MENTIONS = { name: 'mentions', digest: mentionsOf }
const MOST_DAYS_BY_MONTH = 1500

function mentionDays(folder: Journal, from: Day, to: Day) {
  const monthly = daysBetween(from, to) < MOST_DAYS_BY_MONTH
  return [...writingDigests(folder, { ...MENTIONS, monthly }, from, to)]
    .flat()
    .reverse()
    .map(({ 0: date, 1: mentions }) => ({ date, mentions }))
}

const around = (from: Day, to: Day): [Day, Day] => [
  from < '0002' ? FIRST_DAY : addDays(from, -EVIDENCE_DAYS),
  to > '9999' ? LAST_DAY : addDays(to, EVIDENCE_DAYS),
]

export function seriesWithin(series: Series, from: Day, to: Day): Series {
  if ([...series.days.keys()].every((day) => day >= from && day <= to)) return series
  const within = { ...series, earlier: series.earlier, days: new Map<Day, Point>() }
  series.days.forEach((point, day) => {
    if (day >= from && day <= to) within.days.set(day, point)
    else if (day < from && point.done && point.value !== null) within.earlier = point.value
  })
  return within
}

function within({ series, unread }: Tracked, from: Day, to: Day): Tracked {
  return {
    series: series
      .map((each) => seriesWithin(each, from, to))
      .filter(({ days }) => days.size > 0)
      .sort((a, b) => b.days.size - a.days.size || ascending(a.name, b.name)),
    unread: unread.filter(({ date }) => date >= from && date <= to),
  }
}

/** Every tracker of a period, typed or measured, or `only` those of these names. */
export function trackedIn(folder: Journal, from = FIRST_DAY, to = LAST_DAY, only?: string[]): Tracked {
  const wide = around(from, to)
  const days = mentionDays(folder, ...wide)
  const tracked = within(readSeries(days, measurementsOf(folder, ...wide), folder.settings.trackers, only), from, to)
  const settings = trackerSettings(folder.settings.trackers)
  for (const { name, goal } of folder.audience === 'outside' ? [] : tracked.series) {
    if (!goal && settings.of(name).goal !== undefined)
      folder.warn(`trackers.${name}.goal: does not fit the tracker's values; give another with "etrace track set"`)
  }
  return tracked
}

/** The whole journal as it would read under other settings. */
export const trackedWith = (folder: Journal, table: Settings['trackers']): Tracked =>
  readSeries(mentionDays(folder, FIRST_DAY, LAST_DAY), measurementsOf(folder, FIRST_DAY, LAST_DAY), table)

/** The series that a typed name, an alias or a person's name without `@` stands for. */
export function findSeries(folder: Journal, series: Series[], typed: string): Series | undefined {
  const wanted = trackerSettings(folder.settings.trackers).resolve(trackerName(typed))
  return series.find(({ name }) => name === wanted) ?? series.find(({ name }) => name === `@${wanted}`)
}

/** One day of each series that has it. */
export const trackersOn = (series: Series[], day: Day): Tracker[] =>
  picked(series, ({ name, kind, type, unit, days }) => {
    const point = days.get(day)
    if (!point) return undefined
    const { value, done, second, source } = point
    const tracker: Tracker = { name, kind, value, unit: value === null ? null : unit }
    if (value === null && !done) tracker.done = done
    if (value !== null && (type === 'clock' || type === 'done')) tracker.type = type
    if (second !== undefined) tracker.second = second
    if (source !== undefined) tracker.source = source
    return tracker
  })

/** In the order in which they were written, and those of devices last. */
function inOrderOf(mentions: Mention[], trackers: Tracker[]): Tracker[] {
  const names = mentions.map(({ name }) => name)
  const place = ({ name }: Tracker) => names.indexOf(name) + 1 || names.length + 1
  return trackers.toSorted((a, b) => place(a) - place(b))
}

/** Each day's trackers, for a list of days. */
export function trackersByDay(folder: Journal, from: Day, to: Day): (day: Day) => Tracker[] {
  const days = mentionDays(folder, ...around(from, to))
  const { series } = readSeries(days, measurementsOf(folder, ...around(from, to)), folder.settings.trackers)
  const mentions = new Map(days.map((day) => [day.date, day.mentions]))
  return (day) => inOrderOf(mentions.get(day) ?? [], trackersOn(series, day))
}

/** A day's trackers, or only those that `text` names. The days around are read only if they can settle something. */
export function trackedOn(folder: Journal, date: Day, text?: string): { trackers: Tracker[]; unread: Unread[] } {
  const named = text === undefined ? undefined : mentionsIn(text)
  if (named?.length === 0) return { trackers: [], unread: [] }
  // A note that has just been added to is in no cache.
  const mentions =
    (named
      ? digestOf(folder, { ...MENTIONS, beside: remarksBeside(folder) }, date)
      : mentionDays(folder, date, date)[0]?.mentions) ?? []
  const isPlain =
    (named ?? mentions).every(({ kind, text, link }) => text === undefined && kind !== 'task' && !link) &&
    measurementsOf(folder, date, date).length === 0
  const [first, last] = isPlain ? [date, date] : around(date, date)
  const days = isPlain ? [{ date, mentions }] : mentionDays(folder, first, last)
  const only = named?.map(({ name }) => name)
  const { series, unread } = readSeries(days, measurementsOf(folder, first, last), folder.settings.trackers, only)
  return {
    trackers: inOrderOf(named ?? mentions, trackersOn(series, date)),
    unread: unread.filter((each) => each.date === date),
  }
}
