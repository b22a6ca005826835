/** Which entry or reading a call of `amend` means. */
import { addDays, type Day } from '../../core/days.ts'
import { EtraceError } from '../../core/errors.ts'
import { dayOfId } from '../../journal/ids.ts'
import type { Journal } from '../../journal/journal.ts'
import type { Reading } from '../mood/pad.ts'
import { hourOf, hourOfPoint, hourOnDay, parseSlot } from '../mood/slots.ts'
import { type Entry, entriesOn } from './entries.ts'
import { isAmendable, lastOwnReading, ownReadings } from './readings.ts'

export type Kind = 'entry' | 'reading'
export type Target = { kind: 'entry'; entry: Entry } | { kind: 'reading'; reading: Reading }

export interface LastSaid {
  last?: Kind
  entry?: { date: Day; time: string }
  reading?: string
}

const DAYS_BACK = 31

export const dayOfTarget = (target: Target): Day => (target.kind === 'entry' ? target.entry : target.reading).date
export const timeOfTarget = (target: Target): string =>
  target.kind === 'entry' ? target.entry.time : target.reading.point.slot

/** A reading's id, or an entry's file and line. */
export const idOfTarget = (target: Target): string =>
  target.kind === 'entry' ? `${target.entry.path}:${target.entry.line}` : target.reading.id

/** A day's entries and self-reports, by time. */
export function targetsOn(folder: Journal, day: Day): Target[] {
  const hour = (target: Target) =>
    target.kind === 'reading'
      ? hourOfPoint(target.reading.point)
      : (hourOnDay(target.entry.time, folder.settings.day_starts_at) ?? hourOf(target.entry.time))
  return [
    ...ownReadings(folder, day).map((reading): Target => ({ kind: 'reading', reading })),
    ...entriesOn(folder, day).map((entry): Target => ({ kind: 'entry', entry })),
  ].sort((a, b) => hour(a) - hour(b))
}

export const canAmend = (target: Target): boolean => target.kind === 'entry' || isAmendable(target.reading)

function remembered(folder: Journal, said: LastSaid, kind: Kind | undefined): Target | undefined {
  const day = kind === 'entry' ? said.entry?.date : kind && dayOfId(said.reading ?? '')
  const isIt = (target: Target) =>
    target.kind === kind &&
    (kind === 'entry' ? timeOfTarget(target) === said.entry?.time : idOfTarget(target) === said.reading)
  return day ? targetsOn(folder, day).findLast(isIt) : undefined
}

/** What was given last at this command line, whichever day it was for; failing that, the latest in the journal. */
export function lastTarget(folder: Journal, said: LastSaid, kind?: Kind): Target | undefined {
  const known = remembered(folder, said, kind ?? said.last)
  if (known) return known
  for (let back = 0; back < DAYS_BACK; back++) {
    const latest = targetsOn(folder, addDays(folder.clock.today, -back)).findLast(
      (target) => canAmend(target) && target.kind === (kind ?? target.kind),
    )
    if (latest) return latest
  }
  const reading = kind === 'entry' ? undefined : lastOwnReading(folder)
  return reading && { kind: 'reading', reading }
}

/** By a reading's id, a note's `PATH:LINE`, or the time that it has on `day`. */
export function targetNamed(folder: Journal, name: string, day: Day, kind?: Kind): Target {
  const slot = parseSlot(name)
  const id = /^(PAD|NOTE)-/i.test(name) ? name.toUpperCase() : undefined
  const itsDay = slot ? day : id ? dayOfId(id) : folder.dayOfPath(name.replace(/:\d+$/, ''))
  const isNamed = (target: Target) =>
    slot
      ? timeOfTarget(target) === slot && target.kind === (kind ?? target.kind)
      : idOfTarget(target).toUpperCase() === name.toUpperCase()
  const [found, ...others] = itsDay ? targetsOn(folder, itsDay).filter(isNamed) : []
  const what = slot ? `at ${slot} on ${day}` : `called ${JSON.stringify(name)}`
  if (!found)
    throw new EtraceError('not_found', `id: nothing of yours is ${what}`, '"etrace amend" alone offers a list')
  if (others.length === 0) return found
  const ids = [found, ...others].map(idOfTarget).join(', ')
  throw new EtraceError('conflict', `id: several things are ${what}`, `pass --id with one of ${ids}`)
}
